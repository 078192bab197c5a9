// The public variables that a search sets. docs/reference.md and docs/other-projects.md describe them.
#pragma once

#include "drop_in/cuda_toolkit.hpp"
#include "messages/cmake_syntax.hpp"
#include "python_module/wheel_plan.hpp"

namespace cuda_pathfinder::core {

/// `CudaPathfinder_*`
CMakeSettings package_variables(const Resolution& resolution, const WheelPlan& wheel);
/// `CUDAToolkit_*`
CMakeSettings toolkit_variables(const CudaToolkit& toolkit);

/// The cache entries that FindCUDAToolkit makes. Most are not documented, but projects read them, from any directory.
CMakeSettings toolkit_cache_entries(const CudaToolkit& toolkit, const Resolution& resolution);
/// The output of `find --format cmake`: a script that sets package_variables().
std::string resolution_as_cmake(const Resolution& resolution, const WheelPlan& wheel);

} // namespace cuda_pathfinder::core
