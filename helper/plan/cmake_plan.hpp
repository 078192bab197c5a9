// Everything that one call from the CMake package leads to. report/cmake_answer.cpp turns it into commands.
#pragma once

#include "plan/cmake_targets.hpp"
#include "plan/project_toolkit.hpp"
#include "plan/wheel_plan.hpp"

namespace cuda_pathfinder::core {

/// How a call changes the project, apart from setting variables.
struct ProjectChanges {
  std::string selection_file;
  Version cuda; ///< of the selection
  CMakeTargets targets;
  Strings all_target_names; ///< those of earlier calls too
  Strings files_to_watch;

  bool defines_loader = false;
  bool loader_may_name_paths = false; ///< those of the selected files

  Strings loaded_files; ///< for cuda_pathfinder_deploy
  Strings run_path;     ///< for cuda_pathfinder_wheel_install
};

struct CMakePlan {
  /// A failure of the call as a whole, not of one of the catalog's components.
  std::optional<Failure> call_failure;
  std::optional<CudaToolkit> toolkit; ///< set for the drop-in, if cudart was found
  std::optional<ToolkitDirectory> directory;
  std::optional<ProjectToolkit> project_toolkit; ///< set for the drop-in, and for a call that names nvcc
  std::optional<Failure> compiler_failure;       ///< only worth a warning, since the project may not need a compiler
  Strings made_stub_directories;                 ///< CMake must leave these out of its run paths
  WheelPlan wheel;
  /// Not set if the drop-in fails. The project may then ask for another version, so the call must leave no trace.
  std::optional<ProjectChanges> changes;
};

/// With `may_make_tree` false, it plans for a file system that has no symbolic links.
CMakePlan plan_for_cmake(Inventory& inventory, const Resolution& resolution, const BuildPlan& plan,
                         const CMakeCall& call, bool may_make_tree, GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
