// What a Python module needs in order to use NVIDIA's wheels after it is installed, whichever kind of install it was
// built against.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

struct WheelPlan {
  Strings sonames;      ///< of the libraries that auditwheel must not bundle
  Strings requirements; ///< in pip's syntax
  Strings directories;  ///< those of the libraries, relative to site-packages
};

WheelPlan plan_wheel(const Resolution& resolution);

/// The wheels that can stand for a library: its own version and the later ones of its major, in pip's syntax. A module
/// that links it by a name of one release gets only that one. Empty if there is no wheel.
std::string requirement_for_library(const Artifact& library, int major, bool is_linked);
/// The components whose headers a kernel may include when NVRTC compiles it.
std::vector<const Component*> header_sets_for_jit();

} // namespace cuda_pathfinder::core
