// CUPTI's two numberings, as CUDA releases. Both give an unknown version where the number does not tell.
#pragma once

#include "base/version.hpp"

namespace cuda_pathfinder::core {

/// From CUPTI_API_VERSION.
Version release_of_cupti_api(int api_version);
/// From the year-based number in `libcupti.so.2025.4.1` and `cupti64_2025.4.1.dll`. A later release need not be
/// added: its install and its headers tell.
Version release_of_cupti_file(const Version& file_version);

} // namespace cuda_pathfinder::core
