// The run path that CMake gives a program by itself. It holds only in the build tree, since CMake removes it when it
// installs. So it is what pins a program that must be able to leave the build machine.
#pragma once

#include "pin/build_plan.hpp"

namespace cuda_pathfinder::core {

/// The IMPORTED_LOCATION of a shared library. install(IMPORTED_RUNTIME_ARTIFACTS) copies a link as a link, so this is
/// the real file, provided that its SONAME is beside it.
std::string imported_location_of(const Artifact& library);

/// Whether CMake's run path leads to every file that a component loads. If it does not, the component also needs a link
/// directory with links to those files, since CMake puts link directories first in that run path.
bool cmake_run_path_suffices(const ComponentPlan& component, const BuildDirectories& build);

} // namespace cuda_pathfinder::core
