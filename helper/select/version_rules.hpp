// The rules about which versions may be used together. docs/search-order.md states each of them for users.
#pragma once

#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Whether a candidate may be used at all. `cuda` is the build's major, if that is decided, and `runtime` is the
/// selected cudart, if there is one.
std::optional<Rejection> check_candidate(Inventory& inventory, const Artifact& candidate, const Version& cuda,
                                         const Artifact* runtime);

/// `code` is `other_major`, `other_release` or `outside_range`.
Rejection reject_for_release(const Artifact& file, std::string_view code, const std::string& path);

/// The rule "only the releases that were asked for".
std::optional<Rejection> check_required_range(const Artifact& candidate, const ReleaseRange& range);

/// The rule "headers from another install must be of the same release". `user` is the file that needs the header.
bool header_from_other_install_fits(const Artifact& header, const Artifact& user);

/// The rule "headers in a library's own install must suit it".
std::optional<Failure> check_header_version(const Artifact& header, const Artifact& user, const ReleaseRange& range);

/// The rule "a library's dependencies must suit it".
std::optional<Failure> check_dependency_version(const Artifact& user, const Artifact& dependency);

/// The rule "a consumer is at least as new as its producers", if catalog/release_rules.cpp has the two packages.
std::optional<Failure> check_producer_version(const Artifact& producer, const Artifact& consumer);

/// Returns `failure`, unless CudaPathfinder_ALLOW_MISMATCH is on. Then it adds a warning and returns nothing.
std::optional<Failure> unless_mismatch_is_allowed(Inventory& inventory, std::optional<Failure> failure);

/// Whether two files of one package are known to be of different majors or minors.
bool releases_differ(const Artifact& left, const Artifact& right);

/// Whether a header is a project's own copy of a package such as CCCL, and not part of any CUDA install.
bool is_projects_own_copy(const Artifact& header);

} // namespace cuda_pathfinder::core
