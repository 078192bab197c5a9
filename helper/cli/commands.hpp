// The commands of the `cuda-pathfinder` program. Each takes its inputs through the stages, and then through a report.
#pragma once

#include "base/machine.hpp"
#include "cli/outcome.hpp"

namespace cuda_pathfinder::core {

Outcome run_command_line(const Strings& arguments, const Machine& machine, bool use_colour);

} // namespace cuda_pathfinder::core
