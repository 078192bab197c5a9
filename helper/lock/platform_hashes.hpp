// The hashes of other platforms. pip tells the hash of a file only by downloading it.
#pragma once

#include "fetch/lock_text.hpp"
#include "fetch/wheel_source.hpp"

namespace cuda_pathfinder::core {

/// Adds the hash of each wheel's file for a platform, if NVIDIA has one. Throws FetchError.
void add_hashes_of_platform(const Platform& platform, std::vector<PinnedWheel>& wheels, WheelSource& source);

/// Gives the wheels that are new in `packages` the hashes that uv tells of without a download. The cache may know only
/// that of its own file. If uv is not the installer, or cannot reach the index, nothing changes.
void add_hashes_that_index_tells(const LockedPackages& old, LockedPackages& packages, WheelSource& source);

/// Gives the wheels that are new in `packages` the hashes of each platform that `old` has served. Returns the names of
/// those that have fewer hashes than before all the same. Throws FetchError.
Strings keep_platforms(const LockedPackages& old, LockedPackages& packages, WheelSource& source);

} // namespace cuda_pathfinder::core
