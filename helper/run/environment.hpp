// The environment in which a command gets one CUDA: that of `run`, and of an ExternalProject's steps under the drop-in.
#pragma once

#include "run/cmake_below.hpp"

namespace cuda_pathfinder::core {

struct RunSetup {
  /// For the wrappers, with the names of check.txt. They also say which toolkit the command gets.
  Variables settings;
  CMakeSettings cmake_entries;
  std::string package; ///< the directory of our CMake package; empty if this program has none
  bool may_name_toolchain_file = true;
  bool has_wrappers = true;
};

/// Writes the script for CMake below `directory`, and names it. Throws std::runtime_error.
void lead_cmake(RunVariables& variables, const RunSetup& setup, const std::string& directory, const Machine& machine);

/// Does that too, writes the wrappers, and leads the usual variables to the toolkit. A compiler that `command` names by
/// its path, as in CC=/usr/bin/gcc, is replaced by a wrapper. `machine` must have left any earlier `run`.
void lead_build(RunVariables& variables, const RunSetup& setup, Strings& command, const Machine& machine);

} // namespace cuda_pathfinder::core
