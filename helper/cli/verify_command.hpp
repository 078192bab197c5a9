// `cuda-pathfinder verify-target <file> <selection file> [--cross=<sysroot>]`: the command that cuda_pathfinder_verify
// adds to a build. It is not meant for users.
#pragma once

#include "base/machine.hpp"
#include "cli/outcome.hpp"

namespace cuda_pathfinder::core {

constexpr std::string_view verify_command_name = "verify-target";

/// `operands` are the arguments after the command's name. Throws UsageError.
Outcome run_verify_command(const Strings& operands, Machine machine);

} // namespace cuda_pathfinder::core
