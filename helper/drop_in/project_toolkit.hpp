// Makes one toolkit directory the one that all of a CMake project uses: its CUDA language, its own searches, and the
// commands that it runs by name.
//
// This works through environment variables. They hold in every directory and function, a project cannot overwrite them
// by accident, and whatever the user or the project sets in CMake still wins.
//
// The drop-in asks up to three times. Before any language is enabled it guesses the install, so that project(... CUDA)
// has a compiler. find_package(CUDAToolkit) selects, and if the project never calls it, the end of configure does.
#pragma once

#include "drop_in/toolkit_directory.hpp"
#include "pin/build_plan.hpp"
#include "select/find_run.hpp"

namespace cuda_pathfinder::core {

/// How much of the project is led to the toolkit.
enum class ToolkitReach {
  compiler, ///< a project that names its components has only those in the tree, and would find the rest elsewhere
  searches,
  searches_and_trial_links, ///< only once the languages are enabled
};

struct ProjectToolkit {
  /// False for Windows, where Visual Studio picks nvcc by its toolset, and there is no tree.
  bool is_supported = true;
  Strings searched_directories; ///< in which the project finds things because of us; the toolkit directory comes first
  std::string compiler;         ///< for CMake to use; empty to leave that to the user or to CMake
  Variables environment;
  Strings added_directories;     ///< those that `environment` puts first in a search path
  Strings link_directories;      ///< where `-l` finds the selected libraries and the stubs
  std::string program_directory; ///< set if it must come first in PATH for `nvcc` to be the selected one
  /// What an exported target gets in the place of the tree's `include` and `lib64`.
  Strings real_include_directories;
  Strings real_library_directories;
};

/// `machine` with its environment as it was before an earlier call added these directories.
Machine without_added_directories(Machine machine, const Strings& added_directories);

/// With no `directory`, the result only undoes what an earlier call did.
ProjectToolkit plan_project_toolkit(const Inventory& inventory, ToolkitReach reach,
                                    const std::optional<ToolkitDirectory>& directory);

/// The value of a variable like PATH, with these directories first.
std::string with_first_directories(const Machine& machine, const std::string& variable, const Strings& directories);
/// The same without them.
std::string without_directories(const Machine& machine, const std::string& variable, const Strings& directories);

} // namespace cuda_pathfinder::core
