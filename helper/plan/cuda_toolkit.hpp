// The selection seen as one toolkit, as FindCUDAToolkit describes it. The drop-in needs this.
#pragma once

#include "plan/build_plan.hpp"

namespace cuda_pathfinder::core {

struct CudaToolkit {
  const ComponentPlan* runtime = nullptr; ///< cudart
  Version version;                        ///< always has three numbers
  std::string root;
  std::string target_directory;
  std::string library_directory;
  std::string bin_directory;
  std::string nvcc; ///< empty if the install has none
  Strings include_directories;
};

/// What the drop-in searches for: cudart as required, and as optional all else that FindCUDAToolkit knows.
std::vector<RequestedComponent> components_for_drop_in();

/// Not set if cudart was not found.
std::optional<CudaToolkit> describe_cuda_toolkit(const BuildPlan& plan, const Machine& machine);

} // namespace cuda_pathfinder::core
