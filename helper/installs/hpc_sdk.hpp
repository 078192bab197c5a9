// NVIDIA's HPC SDK, which spreads each toolkit over cuda/<X.Y>, math_libs/<X.Y> and comm_libs/<X.Y>.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// The roots of each of the SDK's toolkits that `root` stands for, newest first. Empty if it is not part of an SDK.
std::vector<Strings> hpc_sdk_toolkits(const std::string& root);

} // namespace cuda_pathfinder::core
