// What the launcher adds when the compile of a CUDA source fails for a reason outside of that source.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/build_step.hpp"

namespace cuda_pathfinder::core {

/// The build's CUDA compiler, if the command runs it on a CUDA source; otherwise empty.
std::string cuda_compiler_of(const BuildCommand& command, const BuildSettings& settings);

/// The message about what the compiler has printed; empty if it shows no known cause.
std::string explain_cuda_compile(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings,
                                 const std::string& output);

} // namespace cuda_pathfinder::core
