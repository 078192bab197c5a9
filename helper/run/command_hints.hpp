// What the words of a build command tell about its project.
#pragma once

#include "base/machine.hpp"
#include "catalog/architecture.hpp"

namespace cuda_pathfinder::core {

/// The directories and files in which to look for what the project needs.
Strings project_paths_of(const Strings& command, const Machine& machine);

/// Those that it names, as in -arch=sm_61 or -DCMAKE_CUDA_ARCHITECTURES=61.
Architectures architectures_in_command(const Strings& command);

/// Whether it installs a Python package here, and does not make a wheel for other machines.
bool installs_python_package(const Strings& command);

} // namespace cuda_pathfinder::core
