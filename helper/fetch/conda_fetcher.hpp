// Gets a compiler that comes from a conda channel: from the cache if it can, and as the lock file says.
#pragma once

#include "fetch/conda_packages.hpp"
#include "fetch/wheel_source.hpp"

namespace cuda_pathfinder::core {

/// The entry's files are a conda prefix. Not set if the cache lacks it and no download is allowed. Throws FetchError.
std::optional<CachedWheel> fetch_conda_packages(const CondaPackages& wanted, WheelSource& source);

/// The packages of such an entry that the lock file lacks; none if no lock file is named. Throws FetchError.
std::vector<PinnedWheel> conda_packages_to_lock(const CachedWheel& entry, const Request& request);

} // namespace cuda_pathfinder::core
