// A file that was found and not used, and why.
#pragma once

#include "model/artifact.hpp"

namespace cuda_pathfinder::core {

enum class RejectionCode {
  other_platform, ///< a library that is not for the target
  cannot_run,     ///< a tool that is not for the build machine
  stub,
  damaged,
  other_major,
  other_release,         ///< a header that does not match the selected library or runtime
  outside_range,         ///< of a release that CudaPathfinder_REQUIRE_CUDA excludes
  runtime_outside_range, ///< it states no minor, and the runtime in its install is outside the range
  unknown_release,       ///< it states no release, so it cannot be shown to be in the range
  other_install,         ///< a companion that is not beside its library
};

struct Rejection {
  RejectionCode code;
  std::string path;                   ///< the file, or the include directory of a header
  const Artifact* artifact = nullptr; ///< null for RejectionCode::other_install
  Version runtime{};                  ///< set for RejectionCode::runtime_outside_range
};

} // namespace cuda_pathfinder::core
