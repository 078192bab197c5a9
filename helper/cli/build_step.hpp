// One compile, archive or link command of a build, as cmake/build_check.cmake describes it to the launcher:
//
//   <settings file> <compile|archive|link> <target> <ERROR|WARN|OFF> <output> [<flag>...] -- <command>...
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

struct BuildStep {
  enum class Kind { compile, archive, link };

  std::string settings_file; ///< has the form of a request file
  Kind kind = Kind::compile;
  std::string target;
  bool only_warns = false;
  bool is_judged = true; ///< if not, the command is only led to the project's toolkit
  std::string output;
  bool is_movable = false; ///< `--movable`: the output must name no path of the build machine
  bool is_for_wheel =
      false; ///< `--wheel`: installing it removes every directory of the build machine from its run path
  bool has_no_build_run_path = false; ///< `--no-build-rpath`: the project has switched CMake's own run path off
  Strings command;
};

/// Throws UsageError.
BuildStep parse_build_step(const Strings& operands);

} // namespace cuda_pathfinder::core
