// Rejects components whose files are right, but whose paths a build cannot use.
#pragma once

#include "messages/search_failures.hpp"
#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Rejects each component that has a path with characters that a run path or CMake would misread, and each that
/// needs another file of the same name as an earlier component does, since a process loads only one of the two.
void reject_unusable_paths(const Inventory& inventory, std::vector<ResolvedComponent>& components);

using failure::PathUse;

/// Fails if the path has characters that would not stay text in that use.
std::optional<Failure> check_path(const std::string& path, PathUse use);

} // namespace cuda_pathfinder::core
