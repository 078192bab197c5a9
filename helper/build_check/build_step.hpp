// One compile, archive or link command of a build, as cmake/build_check/launchers.cmake describes it to the launcher:
//
//   <settings file> <compile|archive|link> <target> <ERROR|WARN|OFF> <output> [<flag>...] -- <command>...
//
// In the place of `archive` or `link` there may be the target's type, such as STATIC_LIBRARY.
#pragma once

#include "build_check/build_record.hpp"
#include "guard/plan.hpp"
#include "pin/link_inputs.hpp"

namespace cuda_pathfinder::core {

struct BuildStep {
  enum class Kind { compile, archive, link };

  std::string settings_file; ///< has the form of a request file
  Kind kind = Kind::compile;
  std::string target;
  bool only_warns = false;
  bool is_judged = true; ///< if not, the command is only led to the project's toolkit
  std::string output;
  LinkStyle style = LinkStyle::pinned;  ///< `--movable`, or `--wheel`
  bool has_no_build_run_path = false;   ///< `--no-build-rpath`: the project has switched CMake's own run path off
  bool has_bundle = false;              ///< `--bundle`
  bool has_install_run_path = false;    ///< `--install-rpath`: the project has set INSTALL_RPATH
  bool has_plain_wheel_install = false; ///< `--plain-install`: it may go into a wheel, and it is not known where
  Strings command;
  BuildRecord record_of_sources;            ///< for a link that also compiles
  std::vector<OpenedByName> opened_by_name; ///< for a link that has been run before

  /// Takes ERROR, WARN or OFF.
  void set_check(const std::string& mode) {
    only_warns = mode == "WARN";
    is_judged = mode != "OFF";
  }
};

/// CUDA_PATHFINDER_CHECK as one of those three words, or else `otherwise`. Throws UsageError.
std::string check_mode_in_environment(const Machine& machine, const std::string& otherwise = "ERROR");

/// Throws UsageError.
BuildStep parse_build_step(const Strings& operands);

} // namespace cuda_pathfinder::core
