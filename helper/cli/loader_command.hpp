// `cuda-pathfinder write-loader <output> <selection file> <platform> <pinned|movable|wheel> [<major>...]`: the command
// that writes the run-time loader's source during a build. It is not meant for users.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

constexpr std::string_view loader_command_name = "write-loader";

/// `operands` are the arguments after the command's name. Throws UsageError.
void run_loader_command(const Strings& operands);

} // namespace cuda_pathfinder::core
