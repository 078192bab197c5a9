// The selection seen as one toolkit, as FindCUDAToolkit describes it. The drop-in needs this.
#pragma once

#include "model/cmake_call.hpp"
#include "plan/build_plan.hpp"
#include "plan/toolkit_directory.hpp"

namespace cuda_pathfinder::core {

struct CudaToolkit {
  const ComponentPlan* runtime = nullptr; ///< cudart
  Version version;                        ///< always has three numbers
  std::string location;                   ///< where the install is, for messages
  std::string root;
  std::string target_directory;
  std::string library_directory;
  std::string bin_directory;
  std::string nvcc; ///< empty if the install has none
  Strings include_directories;
  std::string tree; ///< set if the directories above lie in a tree of links
};

/// What the drop-in searches for: cudart as required, and as optional all else that FindCUDAToolkit knows.
std::vector<RequestedComponent> components_for_drop_in();

/// Not set if cudart was not found.
std::optional<CudaToolkit> describe_cuda_toolkit(const BuildPlan& plan, const CMakeCall& call,
                                                 const std::optional<ToolkitDirectory>& directory);

} // namespace cuda_pathfinder::core
