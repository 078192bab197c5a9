// Whether the packages of a lock file can be used, and belong together.
#pragma once

#include "fetch/lock_text.hpp"

namespace cuda_pathfinder::core {

/// The oldest CUDA release that a line states; only a major if the names tell no more, and else unknown.
Version release_of(const LockedPackages& packages);

/// nvJitLink serves the earlier minors of its major, and NVIDIA's own `cuda-toolkit` wheel allows a later one.
bool may_be_newer(const PinnedWheel& wheel);

// These throw FetchError, which names `file`. `range` is the text of the required releases, for the fix.

/// No wheel but NVIDIA's is ever fetched.
void require_known_wheels(const LockedPackages& packages, const std::string& file);
/// Each wheel has hashes, and all the lines are of one release, as far as their names and numbers tell.
void require_one_release(const LockedPackages& packages, const std::string& file, const std::string& range);
/// No wheel with numbers of its own is newer than the one that the file's `cuda-toolkit` wheel names in its METADATA.
void require_versions_of_release(const LockedPackages& packages, std::string_view metadata, const std::string& file,
                                 const std::string& range);

/// The version of a project that the METADATA of a `cuda-toolkit` wheel requires; unknown if it requires none.
Version version_required_by(std::string_view metadata, const std::string& project);

} // namespace cuda_pathfinder::core
