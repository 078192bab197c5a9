// What the wrappers of compilers, assemblers and linkers have in common.
#pragma once

#include "base/outcome.hpp"
#include "build_check/build_command.hpp"
#include "build_check/build_step.hpp"

namespace cuda_pathfinder::core {

/// Returns only if the command cannot be started.
Outcome run_untouched(const Strings& command);

/// With `-o<file>` as two words. Our table of flags cannot have that form, since nvcc has other options that start so.
Strings with_output_apart(const Strings& words);

/// The step that runs `words`, and does what `command` says. `check` is ERROR, WARN or OFF.
BuildStep step_of(const BuildCommand& command, const Strings& words, const std::string& check);

} // namespace cuda_pathfinder::core
