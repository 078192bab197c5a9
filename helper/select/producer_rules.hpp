// Applies the rules between producers and consumers to the components of a resolution.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Fails each component that was asked for and is too old for a selected producer. Under the drop-in, where nobody
/// asks for a library by name, the build check decides instead.
void reject_old_consumers(Inventory& inventory, std::vector<ResolvedComponent>& components);

} // namespace cuda_pathfinder::core
