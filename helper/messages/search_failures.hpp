// The failures that a search can end in. The rules in select/ decide when, and which package would mend them.
#pragma once

#include "dynamic_linker/model.hpp"
#include "model/cuda_choice.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core::failure {

// Nothing usable is installed.

struct FailedSearch {
  NamePattern file_name;
  CudaChoice cuda_choice{};    ///< left empty for a component that works with any CUDA
  ReleaseRange range{};        ///< likewise
  std::string root_variable{}; ///< set if a root limited the search
  Strings roots{};
  std::vector<Source> sources{};         ///< set if CudaPathfinder_SOURCES limited the search
  const Install* only_install = nullptr; ///< set if all components must come from this one
  bool can_be_installed = false;         ///< the search would reach a package that is added
};
Failure not_found(const FailedSearch& search, const std::vector<Rejection>& rejected);
/// `cuda` is known if the platform has the component, but not in this release.
Failure not_shipped(const Platform& platform, const Version& cuda = {}, std::string_view successor = {});
/// The install that should have the file does have it, but no source leads there.
Failure not_searched(const Artifact& file);
Failure file_is_ignored(const Artifact& file, const std::string& variable);
Failure root_not_a_directory(const std::string& root_variable, const Strings& roots);
Failure no_driver(const NamePattern& file_name, const Platform& target);

// An install is damaged or incomplete.

Failure damaged_file(const Artifact& file);
/// Sets `user`. `root_variable` is set if the header set has a root of its own.
Failure missing_header(const Artifact& user, const Component& header_set, const Version& cuda,
                       const std::string& root_variable);
Failure missing_companion(const Artifact& library, const NamePattern& file_name);
Failure damaged_companion(const Artifact& library, const std::string& file, const Binary& binary);
/// A package is recorded as installed, but its file is gone or is another package's, so another install supplied it.
Failure lost_file(const std::string& package, const Install& install, const Artifact& used);

// Two files do not belong together.

Failure header_of_other_release(const Artifact& user, const Artifact& header);
Failure header_outside_range(const Artifact& header, const ReleaseRange& range);
Failure header_too_old(const Artifact& user, const Artifact& header);
Failure library_of_other_version(const Artifact& user, const Artifact& dependency);
Failure dependency_too_old(const Artifact& user, const Artifact& dependency, const Version& oldest_allowed);
/// Sets `user` to the producer, and `unsuitable` to the consumer.
Failure consumer_too_old(const Artifact& producer, const Artifact& consumer, std::string_view product);
/// Sets `user` to the header, and `unsuitable` to the compiler.
Failure compiler_and_headers_differ(const Artifact& compiler, const Artifact& header);
Failure cccl_is_older(const Artifact& compiler, const Version& release_of_cccl);
/// A library may open a companion that its install lacks, and would then get that of another version through `rule`.
Failure companion_of_other_version(const Artifact& library, const Artifact& companion, LookupRule rule);
/// `newest_major` is the newest that this driver can run; unknown if there is none.
Failure driver_too_old(const Artifact& driver, const Version& cuda, int oldest_driver, const Version& newest_major);
/// If the module `is_built` already, no option of CMake can mend it.
Failure python_has_other_release(const Artifact& used, const Artifact& of_python, bool is_built);

// The files are right, but one build cannot use them.

/// `shadow` is the copy that the compiler would read instead.
Failure header_shadowed(const Artifact& header, const Artifact& shadow);
/// `users` are the components that need the two. `root_variable` is set if a component's root has led to `apart`.
Failure headers_conflict(const Artifact& header, const Artifact& shadow, const Strings& users, const Install& apart,
                         const std::string& root_variable);
Failure duplicate_library(const std::string& file, const std::string& other_file);
/// What a path goes into.
enum class PathUse { run_path, cmake, search_path, nvcc, pkg_config };
/// `part` is such as `":"` or `a control character`.
Failure unsupported_path(const std::string& path, PathUse use, const std::string& part);
Failure earlier_call_chose_other_release(const ReleaseRange& range, const Version& earlier);
Failure earlier_call_chose_other_file(const Artifact& earlier, const std::string& root_variable);

// What may be added to a failure.

void add_fetch_offer(Failure& failure, FetchOffer offer);

} // namespace cuda_pathfinder::core::failure
