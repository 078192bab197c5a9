// Says so when the user's environment names another install than the one chosen.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

void note_overlooked_installs(Inventory& inventory, const std::vector<ResolvedComponent>& results);

} // namespace cuda_pathfinder::core
