// The commands that cuda_pathfinder_wheel_install adds to a build. They are not meant for users.
//
//   cuda-pathfinder wheel guard <output> <selection file> <platform>
//   cuda-pathfinder wheel preload <output> <selection file> <built module> <preload.py>
//   cuda-pathfinder wheel verify <installed module> [<directory that its run path may have>...]
#pragma once

#include "base/machine.hpp"
#include "cli/outcome.hpp"

namespace cuda_pathfinder::core {

constexpr std::string_view wheel_command_name = "wheel";

/// `operands` are the arguments after the command's name. Throws UsageError.
Outcome run_wheel_command(const Strings& operands, Machine machine);

} // namespace cuda_pathfinder::core
