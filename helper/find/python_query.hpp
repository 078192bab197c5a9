// Runs a Python to ask for its site-packages directories. That is slow, so the answer is kept in a file, together
// with a fingerprint of everything that it depends on.
#pragma once

#include "base/machine.hpp"
#include "model/notes.hpp"

namespace cuda_pathfinder::core {

struct PythonAnswer {
  bool complete = false; ///< the script ran to its end
  Strings sites;
  Strings watched; ///< the files and directories whose change may change the answer
};

/// Picks our script's lines out of whatever the interpreter printed.
PythonAnswer parse_python_answer(std::string_view output);

/// The answer is kept in `work_directory`, unless that is empty. If the Python fails, this warns and returns nothing.
Strings ask_python_for_sites(const Machine& machine, const std::string& python, const std::string& work_directory,
                             Notes& notes);

} // namespace cuda_pathfinder::core
