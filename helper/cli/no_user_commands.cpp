// Takes the place of user_commands.cpp in the helper that a project's first configure builds. CMake needs none of those
// commands, and leaving them out shortens that configure.
#include "base/usage_error.hpp"
#include "cli/commands.hpp"

namespace cuda_pathfinder::core {

Outcome run_user_command(const Strings& /*arguments*/, const Machine& /*this_machine*/, bool /*use_colour*/) {
  throw UsageError("This copy was built for one CMake build directory, and has only what CMake needs.\n"
                   "Install CudaPathfinder to get `find`, `doctor`, `run` and the other commands.");
}

} // namespace cuda_pathfinder::core
