// A file that was found and not used, and why.
#pragma once

#include "model/artifact.hpp"

namespace cuda_pathfinder::core {

struct Rejection {
  std::string_view code;              ///< appears in JSON, and must not change
  std::string reason;                 ///< as in "CUDA 13.0" or "a stub"
  std::string path;                   ///< the file, or the include directory of a header
  const Artifact* artifact = nullptr; ///< null for a companion

  [[nodiscard]] std::string text() const { return path + " (" + reason + ")"; }
};

} // namespace cuda_pathfinder::core
