// An exported package names our targets. For a user who lacks CudaPathfinder, its config file defines targets of those
// names from the toolkit that FindCUDAToolkit finds. cmake/cmake_package/config_code.cmake.in has that code.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// The calls of `_cuda_pathfinder_stand_in` for these targets, which are named without `CudaPathfinder::`. Throws
/// UsageError if a name is unknown.
std::string stand_in_commands(const Strings& names, bool is_for_windows);

} // namespace cuda_pathfinder::core
