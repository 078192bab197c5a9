// Decides which CUDA major a build uses.
#pragma once

#include "find/inventory.hpp"
#include "model/cuda_choice.hpp"

namespace cuda_pathfinder::core {

/// The rule "one CUDA major for the whole build". It is `earlier` if that is known. Otherwise it is the major of the
/// first place in the search order that has one of the requested components.
CudaChoice choose_cuda_major(Inventory& inventory, const Version& earlier);

} // namespace cuda_pathfinder::core
