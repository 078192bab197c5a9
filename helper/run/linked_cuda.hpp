// What a link has to do with CUDA, going by its command.
#pragma once

#include "build_check/build_command.hpp"
#include "build_check/step_run.hpp"

namespace cuda_pathfinder::core {

/// Whether it has one of NVIDIA's libraries, or something that was built with them.
bool links_cuda(const BuildCommand& command, const BuildSettings& settings);

/// The arguments that link the selected libraries which its own shared libraries need, and would not find.
Strings arguments_for_prebuilt_libraries(const BuildCommand& command, const BuildSettings& settings);

/// Runs any other link as it is, and again with the pin if its output turns out to open a library by its name.
Outcome link_and_pin_opened_libraries(BuildStep step, const BuildCommand& command, const BuildSettings& settings,
                                      const ToolRunner& runner);

} // namespace cuda_pathfinder::core
