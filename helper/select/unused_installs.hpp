// Tells the user when the environment names another install than the one that was selected.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Adds one note for each of VIRTUAL_ENV, CONDA_PREFIX, CUDA_PATH and CUDA_HOME whose install has a component that
/// was taken from elsewhere.
void note_unused_installs(Inventory& inventory, const std::vector<ResolvedComponent>& components);

} // namespace cuda_pathfinder::core
