// The failures of a built file that would not load what it should.
#pragma once

#include "dynamic_linker/model.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core::failure {

/// `target` is the file's platform, on which the fix depends.
Failure library_not_found(const std::string& requester, const std::string& name, bool opened_later,
                          const Platform& target);
/// A library that is not NVIDIA's cannot be found, so whatever it would load cannot be checked.
Failure other_library_not_found(const std::string& requester, const std::string& name);
Failure loads_damaged_file(const LibraryMatch& match, const Binary& binary);
Failure loads_stub(const Artifact& stub);
Failure runpath_overridden(const std::string& requester, const std::string& file, const std::string& runpath_copy);
/// A library's own install has what it needs, but the dynamic linker takes another copy, which does not suit it.
Failure loads_copy_from_elsewhere(const Artifact& user, const Artifact& own_copy, const LibraryMatch& match,
                                  const Platform& target);
Failure opens_foreign_companion(const Artifact& library, const std::string& companion, const Platform& target);
/// Sets `culprit`.
Failure loads_unselected_file(const LibraryMatch& match, const std::string& selected, const Platform& target);
Failure loads_two_majors(const Artifact& first, const Artifact& second, const Platform& target);
Failure loads_unselected_major(const Artifact& library, const Version& selected, const Platform& target);
Failure loads_release_outside_range(const Artifact& library, const ReleaseRange& range);
/// `loaded` is the file in a pinned directory that has the name of the project's own library. Sets `culprit`.
Failure own_library_hidden(const std::string& linked, const std::string& loaded, bool links_both);

} // namespace cuda_pathfinder::core::failure
