// A compiler that is started by its full path passes its wrapper by. But GCC looks on PATH for its assembler, and both
// it and Clang for their linker. Those wrappers check the link, and what the compiler's own command has compiled.
#pragma once

#include "build_check/step_run.hpp"

namespace cuda_pathfinder::core {

// For both, `given` starts with the real program, and `check` is ERROR, WARN or OFF.
Outcome run_wrapped_assembler(const Strings& given, const BuildSettings& settings, const std::string& check);
Outcome run_wrapped_linker(Strings given, BuildSettings settings, const std::string& check);

} // namespace cuda_pathfinder::core
