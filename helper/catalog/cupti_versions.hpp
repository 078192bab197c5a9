// CUPTI has two numberings of its own. These tables turn them into CUDA releases.
//
// A new release need not be added: its headers and its install tell which it is.
#pragma once

#include "base/version.hpp"

namespace cuda_pathfinder::core {

/// From the macro CUPTI_API_VERSION. Unknown if several majors share that number.
Version release_of_cupti_api(int api_version);
/// From the year-based version in `libcupti.so.2025.4.1` and `cupti64_2025.4.1.dll`.
Version release_of_cupti_file(const Version& file_version);

} // namespace cuda_pathfinder::core
