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

} // namespace cuda_pathfinder::core
