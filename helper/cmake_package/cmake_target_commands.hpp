// The CMake commands that define and update imported targets.
//
// The targets are global, because a build has one file for each component. Pinning is done with link options: they
// come before CMake's own run path on the link line, and CMake leaves them alone when it installs.
#pragma once

#include "cmake_package/cmake_targets.hpp"

namespace cuda_pathfinder::core {

std::string target_commands(const CMakeTargets& targets);

} // namespace cuda_pathfinder::core
