// What the launcher adds to the compile of a CUDA source, and when that fails for a reason outside of the source.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/build_step.hpp"

namespace cuda_pathfinder::core {

/// The build's CUDA compiler, if the command runs it on a CUDA source; otherwise empty.
std::string cuda_compiler_of(const BuildCommand& command, const BuildSettings& settings);

/// `words` with a macro that names the toolkit tree, if the command runs its nvcc. A compiler cache looks at nvcc's file
/// and not at its path, so it would otherwise take two trees with one nvcc for the same.
Strings with_toolkit_macro(Strings words, const BuildCommand& command, const BuildSettings& settings);

/// The message about what the compiler has printed; empty if it shows no known cause.
std::string explain_cuda_compile(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings,
                                 const std::string& output);

} // namespace cuda_pathfinder::core
