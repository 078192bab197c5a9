// Tells which variables hold the results of try_compile and try_run, and so of the check_* commands.
#pragma once

#include "base/text.hpp"

#include <map>

namespace cuda_pathfinder::core {

/// From CMake's configure log: whether each variable was last given a true value.
std::map<std::string, bool> results_in_configure_log(std::string_view text);

/// The variables that a list file spells out in its calls.
Strings results_in_list_file(std::string_view text);

} // namespace cuda_pathfinder::core
