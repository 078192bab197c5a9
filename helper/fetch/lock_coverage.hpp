// Holds what a search has selected against the lock file.
#pragma once

#include "fetch/lock_text.hpp"
#include "select/find_run.hpp"

namespace cuda_pathfinder::core {

/// Throws FetchError if the search has gone to an install of another release. If it has left a locked wheel aside, or
/// has taken from the machine what the lock file lacks, that is an error with --locked, and else a warning or a part of
/// the result. That is the sentence which says that the file is obeyed.
std::string check_against_lock_file(const LockedPackages& locked, FindRun& run);

/// What the command `lock` needs so that it adds `component` and all else that a search lacks. `release` may be
/// unknown.
std::string arguments_to_add(const Resolution& resolution, const Component& component, const Version& release,
                             const Machine& machine);

} // namespace cuda_pathfinder::core
