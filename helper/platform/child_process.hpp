// Children with a time limit. The only user of Boost.Process, and no part of the run-time loader.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// A child is also stopped once it has printed 16 MiB.
ChildRunner child_runner(std::chrono::milliseconds limit);

} // namespace cuda_pathfinder::core
