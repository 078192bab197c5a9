// Writes CMake code.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// The names and values of variables, properties or keyword arguments, in order.
using CMakeSettings = std::vector<std::pair<std::string, std::string>>;

/// A bracket argument, in which nothing is expanded.
std::string cmake_literal(const std::string& text);
std::string cmake_list(const Strings& items);
std::string cmake_bool(bool value);
/// One line that calls a command. The arguments are CMake code already.
std::string cmake_command(const std::string& name, const Strings& arguments);
/// The line that includes a file, relative to cmake/cmake_package, that engine.cmake leaves out.
std::string cmake_include_command(const std::string& file_name);
/// Prints a message in one of the modes of message(), unless this configure has printed it already.
std::string cmake_print_command(const char* mode, const std::string& text);
/// Sets variables in the scope that has asked the helper.
std::string cmake_result_commands(const CMakeSettings& variables);
/// Sets global properties, each named `_cuda_pathfinder_<name>`, in which cmake/ reads what a search has decided.
std::string cmake_state_commands(const CMakeSettings& settings);
/// Each name followed by its value as a literal.
Strings cmake_arguments(const CMakeSettings& settings);
/// The generator expression that gives `text` if `condition` is 1.
std::string cmake_if(const std::string& condition, const std::string& text);

} // namespace cuda_pathfinder::core
