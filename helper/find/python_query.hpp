// Asks a Python for its site directories, and remembers the answer with all that it depends on.
#pragma once

#include "base/machine.hpp"
#include "model/notes.hpp"

namespace cuda_pathfinder::core {

struct PythonAnswer {
  bool complete = false;
  Strings sites;
  Strings watched; ///< files and directories whose change may change the answer
};
/// Picks our lines out of whatever the interpreter printed.
PythonAnswer parse_python_answer(std::string_view output);

/// `work_directory` keeps the answer between runs; it may be empty. A failure is a warning and no sites.
Strings ask_python_for_sites(const Machine& machine, const std::string& python, const std::string& work_directory,
                             Notes& notes);

} // namespace cuda_pathfinder::core
