// FindCUDAToolkit's variables, for the drop-in.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// By name, less `CUDAToolkit_`. `runtime` is the answer's cudart.
std::map<std::string, std::string> cuda_toolkit_variables(const Resolution& answer, const ResolvedComponent& runtime,
                                                          bool cross);

} // namespace cuda_pathfinder::core
