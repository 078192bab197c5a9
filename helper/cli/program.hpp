// The whole `cuda-pathfinder` program. This header includes nothing, so that main.cpp takes no time to compile.
#pragma once

namespace cuda_pathfinder::core {

/// Takes the arguments of main(), prints the command's output, and returns the exit status. It is in commands.cpp.
int run_program(int count, char** values);

} // namespace cuda_pathfinder::core
