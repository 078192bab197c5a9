// The build plan as CMake's imported targets.
#pragma once

#include "drop_in/cuda_toolkit.hpp"
#include "model/version_request.hpp"
#include "pin/link_plan.hpp"

namespace cuda_pathfinder::core {

struct CMakeTarget {
  enum class Type { interface_library, shared_library, static_library, executable };

  std::string name;
  std::string component; ///< the name of the component that it stands for
  Type type = Type::interface_library;
  std::string location;
  std::string soname;
  std::string import_library; ///< what the linker takes for a DLL
  Strings include_directories;
  /// A macro whose value changes with the headers' versions, so that an upgrade makes their users recompile.
  std::string stamp_definition;
  Strings link_libraries; ///< its dependencies as files, and then system libraries by name
  Strings link_directories;
  /// For each link style, groups of arguments that are quoted as for a shell. CMake drops a group from a link line if
  /// another target has given the same one already.
  std::map<LinkStyle, Strings> pin_arguments;
  std::string pin_directory; ///< set if CMake's own run path needs it; see cmake_run_path.hpp
  LinkStyle default_style = LinkStyle::pinned;
};

struct CMakeTargets {
  std::vector<CMakeTarget> to_define;
  /// The targets of earlier calls. New components can change their order of directories and their pinning.
  std::vector<CMakeTarget> to_update;
  std::vector<ImportLibrary> import_libraries_to_make;
};

/// Which targets a call defines: the `CUDA::` ones if it has a toolkit, and otherwise ours.
struct TargetNames {
  bool needs_import_libraries;
  const CudaToolkit* toolkit = nullptr;
  std::string module{};            ///< a find-module's package, which also gets a target of that name
  VersionRequest module_version{}; ///< only if its component has this version
};

CMakeTargets plan_cmake_targets(const Inventory& inventory, const BuildPlan& plan, const Selection& selection,
                                const TargetNames& names, GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
