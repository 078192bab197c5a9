// Which venv and conda environment a search follows.
#pragma once

#include "find/search_order.hpp"

namespace cuda_pathfinder::core {

/// Sets `hints.venv` and `hints.conda` to the active environments. What they held before is what the last
/// configure used: that stays while none is active, so that an IDE or a new shell changes nothing.
void follow_environments(const Machine& machine, Hints& hints, Notes& notes);

} // namespace cuda_pathfinder::core
