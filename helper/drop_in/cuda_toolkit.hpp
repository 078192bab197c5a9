// The selection seen as one toolkit, as FindCUDAToolkit describes it. The drop-in needs this.
#pragma once

#include "drop_in/toolkit_directory.hpp"
#include "pin/build_plan.hpp"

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

/// Makes a request one for a whole install: cudart is required, and all else that FindCUDAToolkit knows is optional.
void ask_for_whole_toolkit(Request& request, const Platform& target);

/// cudart must have been found.
CudaToolkit describe_cuda_toolkit(const BuildPlan& plan, const Version& cuda_compiler_version,
                                  const std::optional<ToolkitDirectory>& directory);

} // namespace cuda_pathfinder::core
