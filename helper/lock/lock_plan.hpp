// What the command `lock` searches for, and what it makes of the result.
#pragma once

#include "fetch/conda_packages.hpp"
#include "fetch/lock_text.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// Components that bring the packages of a lock file back, in whatever release. A GCC is not among them.
std::vector<RequestedComponent> components_of(const LockedPackages& packages, const Platform& platform);

/// Its nvcc, and each GCC.
std::vector<CondaPackages> conda_compilers_in(const LockedPackages& packages, const Platform& host);

/// The releases that --update may move to: the required ones, or else those of the file's major. If the file's own is
/// among them, none before it.
ReleaseRange range_of_update(const LockedPackages& packages, const ReleaseRange& required);

/// The packages of a file that has had `old`, once `fetched` are added. With `replaces`, only a GCC stays of the old
/// ones. A version that is in both has the hashes of both.
LockedPackages merged_lock(const LockedPackages& old, const LockedPackages& fetched, bool replaces);

/// A line for each package that is added, changed or removed.
Strings lock_changes(const LockedPackages& before, const LockedPackages& after);

} // namespace cuda_pathfinder::core
