// Gathers what a release must suit, from the request and from the machine.
#pragma once

#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

Situation examine_situation(Inventory& inventory);
/// The release for a machine on which nothing has decided it. The machine is examined only once.
const ReleaseChoice& release_for_situation(Inventory& inventory);
/// Makes later configures prefer this release, until the required range changes or the cache is made anew.
void remember_release(const Request& request, const Version& release);

} // namespace cuda_pathfinder::core
