// A compiler that is started by its full path passes its wrapper by, but can be made to take ours for its assembler and
// linker. Those check the link, and what the compiler's own command has compiled.
//
// COMPILER_PATH leads the compiler to them, and they read its command from /proc.
#pragma once

#include "build_check/step_run.hpp"

namespace cuda_pathfinder::core {

// For both, `given` starts with the program that the wrapper stands for, and `check` is ERROR, WARN or OFF.
Outcome run_wrapped_assembler(Strings given, const BuildSettings& settings, const std::string& check);
Outcome run_wrapped_linker(Strings given, BuildSettings settings, const std::string& check);

} // namespace cuda_pathfinder::core
