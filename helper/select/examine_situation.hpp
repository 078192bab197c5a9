// Gathers what a release must suit, from the request and from the machine.
#pragma once

#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

Situation examine_situation(Inventory& inventory);
/// The release for a machine on which nothing has decided it. The machine is examined only once.
const ReleaseChoice& release_for_situation(Inventory& inventory);

} // namespace cuda_pathfinder::core
