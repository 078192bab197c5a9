// FindCUDAToolkit's variables, for the drop-in.
#pragma once

#include "plan/build_plan.hpp"

namespace cuda_pathfinder::core {

/// By name, less `CUDAToolkit_`. `runtime` is the answer's cudart.
std::map<std::string, std::string> cuda_toolkit_variables(const BuildPlan& plan, const ResolvedComponent& runtime,
                                                          bool cross);

} // namespace cuda_pathfinder::core
