// The words for the notes of the search, and for its trace.
#pragma once

#include "base/machine.hpp"
#include "dynamic_linker/model.hpp"
#include "model/failure.hpp"
#include "model/request.hpp"

#include <optional>
#include <string>

namespace cuda_pathfinder::core::note {

// From finding.

std::string unreadable_directory(const std::string& directory, const Source& source);
/// `active_conda` is set if that one is active, and nothing else.
std::string keeping_environment(const Environments& previous, const std::string& active_conda);
std::string following_environment(const Environments& active, const Environments& previous);
std::string python_of_previous_environment(const Environments& active, const std::string& python);
std::string missing_environment(const std::string& prefix);
/// `failure` is not set if it ran, and printed something else.
std::string python_gave_no_answer(const std::string& python, const std::optional<ChildFailure>& failure);
std::string cannot_keep_python_answer(const std::string& python, const std::string& file);

// From selecting.

std::string skipped_file(const Rejection& rejection);
std::string skipped_by_dynamic_linker(const std::string& file, const Binary& binary);
std::string unknown_major(const Artifact& file, const Version& cuda_of_build);
std::string newer_major(const Version& cuda);
std::string mismatch_allowed(const Failure& failure);
std::string header_of_other_minor_used(const Artifact& user, const Artifact& header);
std::string companion_only_elsewhere(const Artifact& library, const std::string& other_copy);
std::string equivalent_header_wins(const Artifact& header, const Artifact& shadow);
std::string earlier_file_kept(const Artifact& kept, const Artifact& unused);
/// The install has a product such as cuDNN, which cannot be used, so the project's own search will not find it.
std::string left_out_of_tree(const Component& component, const Failure& failure, const Platform& target);

/// A variable names an install that has a component, but the component comes from elsewhere.
struct UnusedInstall {
  NamedLocation location;
  const Artifact* unused;
  const Artifact* used;        ///< null if the component was not found
  Strings variables_to_unset;  ///< those that would keep a root from choosing it
  bool needs_its_major;        ///< it wins only if CudaPathfinder_REQUIRE_CUDA asks for its major
  bool compiler_is_named;      ///< the user has chosen the CUDA compiler
  std::string excluding_range; ///< the required range, if that rules it out
};
std::string unused_install(const UnusedInstall& note);

// From pinning.

std::string linked_by_full_path(const std::string& file, const std::string& earlier_copy);
std::string unpinned_file_loses(const std::string& file, const LibraryMatch& winner);
std::string no_driver_installed();
std::string release_not_compared(const Artifact& library);
std::string two_installs_in_use(const Artifact& first, const Artifact& second);

// The lines of the trace.

/// `install` is null for the dynamic linker's search.
std::string place_has_nothing(const Component& component, FileKind file_kind, const Source& source,
                              const Install* install);
std::string verdict_on(const Artifact& candidate, const std::optional<Rejection>& rejection, bool is_selected);

} // namespace cuda_pathfinder::core::note
