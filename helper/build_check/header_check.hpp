// The build check of one compile command: are the headers that the compiler read the selected ones?
#pragma once

#include "build_check/build_record.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// A compiler may read thousands of headers, and this rules out nearly all by their names.
bool may_be_nvidias_header(const std::string& file);

/// The header sets of NVIDIA's that any of `files` is part of. A project's own header of such a name does not count.
std::vector<HeaderRead> nvidia_headers_among(Inventory& inventory, const Strings& files);

/// Judges a header set that was read by a target which links these components. A set that they require must be
/// the selected one, or a copy of the same release. Any other must be of the build's CUDA major.
std::optional<Failure> check_header_read(Inventory& inventory, const HeaderRead& header,
                                         const Strings& linked_components, bool compiler_is_nvcc);

/// How the names of a set's other headers and of its functions start, as `cupti` does for cupti_activity.h. Empty if
/// that cannot be told from the name of its main header.
std::string_view name_start_of(std::string_view header);

/// Whether a main header lies in a selected include directory.
bool is_selected_header(const Selection& selection, const Component& header_set, const std::string& main_header);

} // namespace cuda_pathfinder::core
