// `cuda-pathfinder run`: selects one whole install, and starts a command with it.
#pragma once

#include "base/outcome.hpp"
#include "run/environment.hpp"

namespace cuda_pathfinder::core {

/// `setup` has what is for CMake. Returns only if the command cannot be started, or if something is to be said when it
/// has ended. Throws UsageError.
Outcome run_with_cuda(const Strings& command, const Request& request, const RunSetup& setup, const Machine& machine);

} // namespace cuda_pathfinder::core
