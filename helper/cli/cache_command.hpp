// `cuda-pathfinder cache`: lists or removes fetched wheels.
#pragma once

#include "base/outcome.hpp"
#include "cli/options.hpp"

namespace cuda_pathfinder::core {

/// Throws UsageError.
Outcome run_cache_command(const CommandLine& line, const Machine& machine);

} // namespace cuda_pathfinder::core
