// The commands that people type: `find`, `doctor`, `check`, `list`, `toolkit` and `run`. Each takes its inputs through
// the stages, and then through a report.
#pragma once

#include "base/machine.hpp"
#include "base/outcome.hpp"

namespace cuda_pathfinder::core {

/// Throws UsageError.
Outcome run_user_command(const Strings& arguments, const Machine& machine, bool use_colour);

} // namespace cuda_pathfinder::core
