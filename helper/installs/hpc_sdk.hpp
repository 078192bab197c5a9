// NVIDIA's HPC SDK, which spreads each toolkit over cuda/<X.Y>, math_libs/<X.Y> and comm_libs/<X.Y>.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// The roots of each toolkit that `root` names in an SDK, newest first. Empty where it is no part of one.
std::vector<Strings> hpc_sdk_toolkits(const std::string& root);

} // namespace cuda_pathfinder::core
