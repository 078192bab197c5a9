// Makes the compiler take the reported headers, or refuses the components for which it would not.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Earlier results have the stronger claim.
void arrange_includes(Inventory& inventory, std::vector<ResolvedComponent>& results);

} // namespace cuda_pathfinder::core
