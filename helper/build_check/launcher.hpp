// `cuda-pathfinder launch <build step>`: the build check. CMake puts this before each compile and link command. It runs
// the command, judges what came out, and removes the output if that mixes CUDA releases. A command that it does not
// understand runs as it is.
//
// Stamp macros on a compile line tell which components a target uses, and a BuildRecord carries what was read from
// objects through libraries to programs. If the launcher is told to end, it ends the compiler too, and removes the
// output.
#pragma once

#include "build_check/step_run.hpp"

namespace cuda_pathfinder::core {

Outcome launch(const BuildStep& step, const BuildSettings& settings, const ToolRunner& run_tool);

/// `operands` are the arguments after the command's name; see build_step.hpp. Throws UsageError.
Outcome run_launch_command(const Strings& operands, const Machine& machine);

} // namespace cuda_pathfinder::core
