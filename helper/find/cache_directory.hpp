// Where we keep files that outlast a build.
#pragma once

#include "base/machine.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// CUDA_PATHFINDER_CACHE_DIR, or `cuda-pathfinder` in the user's cache directory; empty if there is none.
std::string cache_directory(const Machine& machine);
/// Where to put what a read-only cache cannot take: the first that can be written of the request's cache, the default
/// one, the work directory and a temporary one. Empty if none can.
std::string writable_cache_directory(const Machine& machine, const Request& request);
/// For a command that is given none. With fetching on, a read-only cache must still serve it.
std::string default_work_directory(const Machine& machine, const Request& request);

} // namespace cuda_pathfinder::core
