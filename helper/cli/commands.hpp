// Runs the command that the arguments name, and turns its errors into a message and an exit status.
#pragma once

#include "base/machine.hpp"
#include "base/outcome.hpp"

namespace cuda_pathfinder::core {

Outcome run_command_line(const Strings& arguments, const Machine& machine, bool use_colour);

} // namespace cuda_pathfinder::core
