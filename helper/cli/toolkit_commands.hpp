// `cuda-pathfinder toolkit` and `cuda-pathfinder run`, which give one whole install to build systems other than CMake.
#pragma once

#include "base/outcome.hpp"
#include "cli/options.hpp"

namespace cuda_pathfinder::core {

/// Throws UsageError.
Outcome run_toolkit_command(const CommandLine& line, const Machine& machine);

/// Returns only if the command is not run. Throws UsageError.
Outcome run_with_toolkit(const CommandLine& line, const Machine& machine);

} // namespace cuda_pathfinder::core
