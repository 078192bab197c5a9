// `cuda-pathfinder launch <build step>`: the build check. CMake puts this before each compile and link command. It runs
// the command, judges what came out, and removes the output if that mixes CUDA releases. It is not meant for users.
#pragma once

#include "base/machine.hpp"
#include "cli/outcome.hpp"

namespace cuda_pathfinder::core {

constexpr std::string_view launch_command_name = "launch";

/// `operands` are the arguments after the command's name; see build_step.hpp. Throws UsageError.
Outcome run_launch_command(const Strings& operands, const Machine& machine);

} // namespace cuda_pathfinder::core
