// The command line and the terminal, which only the program needs.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// The arguments in UTF-8, without the program's name. Also makes the console take UTF-8.
Strings program_arguments(int count, char** values);
bool output_takes_colour();
bool errors_go_to_terminal();

} // namespace cuda_pathfinder::core
