// The check of a wrapped command that compiles sources, and may link them too.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/step_run.hpp"

namespace cuda_pathfinder::core {

Outcome run_source_step(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings,
                        const ToolRunner& runner);

/// For a compile that has already made the step's output. That stays without a record if its headers cannot be listed.
Outcome judge_finished_compile(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings,
                               const ToolRunner& runner);

} // namespace cuda_pathfinder::core
