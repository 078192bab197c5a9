// Gets a GCC for an nvcc that accepts none of this machine's compilers.
#pragma once

#include "compiler/host_choice.hpp"

namespace cuda_pathfinder::core {

struct FetchedHost {
  std::string compiler;
  std::string script; ///< the text of the program to give to nvcc
  std::string lines_to_lock;
  std::string note;
};

/// `refused` is the compiler whose place it takes. Throws FetchError.
FetchedHost fetch_host_for(const Inventory& inventory, const CompilerSetup& setup, const HostCandidate& refused,
                           const std::string& progress_prefix);

} // namespace cuda_pathfinder::core
