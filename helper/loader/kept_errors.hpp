// Errors for the functions that return one and do not throw it.
#pragma once

#include <cuda_pathfinder/cuda_pathfinder.hpp>

namespace cuda_pathfinder::run_time {

/// A copy that stays valid until the process ends. A program that keeps trying gets the same one again.
const Error& keep_error(const std::exception& error);

} // namespace cuda_pathfinder::run_time
