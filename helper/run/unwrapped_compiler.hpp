// A compiler that is started by its full path passes its wrapper by. The tools that it looks for on PATH still get
// theirs.
#pragma once

#include "build_check/step_run.hpp"

namespace cuda_pathfinder::core {

/// `given` starts with the real program, and `check` is ERROR, WARN or OFF.
Outcome run_wrapped_linker(const Strings& given, BuildSettings& settings, const std::string& check);

} // namespace cuda_pathfinder::core
