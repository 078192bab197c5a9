// Tells which variables hold the results of try_compile and try_run, and so of the check_* commands.
//
// No record traces a value that the project has derived, or the result of a NO_LOG check. CMake before 3.26 keeps no
// log, so there that also holds for a try_compile in one of the project's macros or in a failed configure.
#pragma once

#include "base/text.hpp"

#include <map>

namespace cuda_pathfinder::core {

/// From CMake's configure log: whether each variable was last given a true value.
std::map<std::string, bool> results_in_configure_log(std::string_view text);

/// The variables that a list file spells out in its calls.
Strings results_in_list_file(std::string_view text);

} // namespace cuda_pathfinder::core
