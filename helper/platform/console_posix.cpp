#include "platform/console.hpp"

#include <unistd.h>

namespace cuda_pathfinder::core {

Strings program_arguments(int count, char** values) { return {values + std::min(count, 1), values + count}; }

bool output_takes_colour() { return isatty(STDOUT_FILENO) != 0; }

bool errors_go_to_terminal() { return isatty(STDERR_FILENO) != 0; }

} // namespace cuda_pathfinder::core
