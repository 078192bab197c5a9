// Reads the request file that cmake/search.cmake writes.
//
// The file has one line `<name>=<value>` for each CMake variable that matters, and a line that starts with a tab
// continues the value before it. The names that start with `CALL_` describe the call itself.
#pragma once

#include "cli/search_inputs.hpp"
#include "model/cmake_call.hpp"

namespace cuda_pathfinder::core {

struct CMakeRequest {
  static constexpr std::size_t size_limit = 64U << 20U;

  SearchInputs inputs;
  CMakeCall call;

  Strings added_directories; ///< what an earlier call has put into the environment's search paths

  // The launcher gives these to each command. They are set if the whole project is to use one toolkit.
  Strings toolkit_link_directories;
  std::string toolkit_program_directory;

  // The build check runs this script with this program, to find the CMake line that caused a failure.
  std::string cmake_program;
  std::string line_script;
  Strings unchecked_targets; ///< those for which the build check is OFF
};

/// Throws UsageError if the file is of another protocol version.
CMakeRequest parse_cmake_request(std::string_view text);
/// The same from a file. Also throws if that is missing.
CMakeRequest read_cmake_request(const std::string& file);

/// The error for a CMake package that speaks another protocol version than this program.
UsageError protocol_mismatch(const std::string& package_protocol);

} // namespace cuda_pathfinder::core
