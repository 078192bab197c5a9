// Runs child processes with a time limit. This is the only user of Boost.Process, and is not part of the loader.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// A child is also stopped once it has printed 16 MiB.
ChildRunner child_runner(std::chrono::milliseconds limit);

} // namespace cuda_pathfinder::core
