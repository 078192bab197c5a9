// The build check of one compile command: are the headers that the compiler read the selected ones?
#pragma once

#include "build_check/build_step.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// A compiler may read thousands of headers, and this rules out nearly all by their names.
bool may_be_nvidias_header(const std::string& file);

struct HeaderFindings {
  BuildRecord record;
  std::vector<Failure> failures; ///< only the first, since the others nearly always have the same cause
  Strings components;            ///< those whose headers were read, from whichever install
};

/// Judges the files that a compiler has read for a target which links these components. A set of headers that they
/// require must be the selected one, or a copy of the same release. Any other must be of the build's CUDA major. A
/// project's own header that has the name of one of NVIDIA's does not count.
HeaderFindings check_headers(Inventory& inventory, const BuildStep& step, const Strings& files,
                             Strings linked_components, bool compiler_is_nvcc);

/// How the names of a set's other headers and of its functions start, as `cupti` does for cupti_activity.h. Empty if
/// that cannot be told from the name of its main header.
std::string_view name_start_of(std::string_view header);

/// Whether a main header lies in a selected include directory.
bool is_selected_header(const Selection& selection, const Component& header_set, const std::string& main_header);

} // namespace cuda_pathfinder::core
