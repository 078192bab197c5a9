// The version in a call such as `find_package(CUDAToolkit 12.4...<13)`.
#pragma once

#include "base/version.hpp"

namespace cuda_pathfinder::core {

struct VersionRequest {
  std::string text; ///< as the user wrote it; empty if any version will do
  Version minimum;
  Version maximum; ///< known if a range was given
  bool excludes_maximum = false;
  bool exact = false;

  static VersionRequest parse(const std::string& text, bool exact);
  /// Compares as CMake's find_package_check_version does.
  [[nodiscard]] bool accepts(const Version& version) const;
  /// The CUDA releases that may have such a version, in the form of CudaPathfinder_REQUIRE_CUDA.
  [[nodiscard]] std::string as_release_range() const;
};

} // namespace cuda_pathfinder::core
