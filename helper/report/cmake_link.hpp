// A result's pinning in CMake's terms.
//
// Link options come before CMake's own run path, and CMake leaves them alone when it installs. A target that was
// given to cuda_pathfinder_wheel_install gets only those that hold no path of this machine.
#pragma once

#include "resolve/answer.hpp"

namespace cuda_pathfinder::core {

/// For INTERFACE_LINK_OPTIONS.
Strings cmake_link_options(const Search& search, const Result& result);
/// The same as far as INTERFACE_LINK_LIBRARIES can carry it, since CMake does not escape those.
Strings cmake_link_items(const Search& search, const Result& result);

} // namespace cuda_pathfinder::core
