// One call of a compiler or a linker in a build that is not CMake's. It is checked and pinned by the build check, which
// under CMake is told what each step does. Here the command alone tells.
#pragma once

#include "build_check/step_run.hpp"

namespace cuda_pathfinder::core {

/// `command` starts with the real program, and `check` is ERROR, WARN or OFF.
Outcome run_wrapped_step(const Strings& command, BuildSettings settings, const std::string& check);

} // namespace cuda_pathfinder::core
