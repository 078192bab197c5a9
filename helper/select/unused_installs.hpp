// Says so when the user's environment names another install than the one chosen.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

void note_overlooked_installs(Search& search, const std::vector<Result>& results);

} // namespace cuda_pathfinder::core
