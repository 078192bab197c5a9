// Which CUDA major a build uses, and why.
#pragma once

#include "model/artifact.hpp"

namespace cuda_pathfinder::core {

struct CudaChoice {
  enum class Reason {
    nothing_found,
    first_file,     ///< `deciding_file` came first in the search order
    required_range, ///< the user asked for a range of releases
    earlier_call,   ///< an earlier find_package call decided, or, in the loader, the build did
  };

  /// The major, with the minor if the deciding file has one. Unknown if nothing was found.
  Version cuda;
  Reason reason = Reason::nothing_found;
  const Artifact* deciding_file = nullptr;
};

} // namespace cuda_pathfinder::core
