// Gets a compiler that comes from a conda channel: from the cache if it can, and as the lock file says.
#pragma once

#include "fetch/conda_packages.hpp"
#include "fetch/fetch_progress.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// The entry's files are a conda prefix. Not set if the cache lacks it and no download is allowed. Throws FetchError.
std::optional<CachedWheel> fetch_conda_packages(const CondaPackages& wanted, const Machine& machine,
                                                const Request& request, WheelCache& cache, FetchProgress& progress);

/// The lines that the lock file lacks for such an entry; empty if no lock file is named. Throws FetchError.
std::string conda_lines_to_lock(const CachedWheel& entry, const FetchSettings& settings);

/// Unknown if the lock file has no nvcc from conda. Throws FetchError.
Version release_of_locked_nvcc(const std::string& lock_file);

/// Fetches that GCC, and adds its lines to the lock file, which must exist. Throws FetchError.
void add_gcc_to_lock_file(int major, const Machine& machine, const Request& request);

} // namespace cuda_pathfinder::core
