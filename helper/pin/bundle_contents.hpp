// What a bundle has besides its libraries: NVIDIA's licences, and on request the headers for NVRTC.
#pragma once

#include "find/inventory.hpp"
#include "pin/bundle.hpp"

namespace cuda_pathfinder::core {

/// The licence of each package, below `nvidia-licenses`. It warns of a package whose install has none. The sources are
/// libraries, and include directories of NVRTC.
BundleFiles licences_for_bundle(Inventory& inventory, const Strings& sources);

/// The headers that kernels may include, from the include directories of NVRTC, laid out for a single `-I`.
BundleFiles headers_for_bundle(const Strings& include_directories);

} // namespace cuda_pathfinder::core
