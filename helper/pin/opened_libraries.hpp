// Under CudaPathfinder_RPATH=BUILD there is no guard, so only a run path can lead the project's own dlopen to the
// selected libraries. Wheels lack names such as libnvrtc.so, so that run path is a directory of links.
#pragma once

#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

struct OpenedLibraries {
  Variables target_by_link;
  /// The files that the link must name. A library with a DT_RUNPATH lets LD_LIBRARY_PATH decide which copies of them it
  /// gets, unless they are loaded already.
  Strings needed;
};

/// `files` are the selected libraries that the project may open.
OpenedLibraries plan_opened_libraries(Inventory& inventory, const Strings& files);

/// A run path may lead below this directory only in the build tree.
std::string opened_libraries_directory(const std::string& work_directory);

} // namespace cuda_pathfinder::core
