// The text of `--help`.
#pragma once

#include "cli/options.hpp"

namespace cuda_pathfinder::core {

/// The help of one command, or of the program as a whole.
std::string help_text(std::optional<Command> command);

} // namespace cuda_pathfinder::core
