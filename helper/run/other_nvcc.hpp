// The rule "the compiler is of the selected release", for a build that may run any nvcc.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/build_step.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Judges the nvcc that has started a host compiler or a linker with this command, if one has.
std::vector<Failure> check_calling_nvcc(const BuildStep& step, const BuildCommand& command,
                                        const BuildSettings& settings);

} // namespace cuda_pathfinder::core
