// `cuda-pathfinder check`, for programs, libraries, directories and wheels.
#pragma once

#include "base/outcome.hpp"
#include "cli/options.hpp"

namespace cuda_pathfinder::core {

/// Throws UsageError.
Outcome run_check_command(const CommandLine& line, const Machine& machine);

} // namespace cuda_pathfinder::core
