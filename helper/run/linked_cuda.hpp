// What a link has to do with CUDA, going by its command.
#pragma once

#include "build_check/build_command.hpp"

namespace cuda_pathfinder::core {

/// Whether it has one of NVIDIA's libraries, or something that was built with them.
bool links_cuda(const BuildCommand& command, const BuildSettings& settings);

/// The arguments that link the selected libraries which its own shared libraries need, and would not find.
Strings arguments_for_prebuilt_libraries(const BuildCommand& command, const BuildSettings& settings);

} // namespace cuda_pathfinder::core
