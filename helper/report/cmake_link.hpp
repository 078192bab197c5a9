// A result's pinning in CMake's terms.
//
// Link options come before CMake's own run path, and CMake leaves them alone when it installs. A target that was
// given to cuda_pathfinder_wheel_install gets only those that hold no path of this machine.
#pragma once

#include "plan/link_inputs.hpp"

namespace cuda_pathfinder::core {

/// For INTERFACE_LINK_OPTIONS.
Strings cmake_link_options(const Inventory& inventory, const ComponentPlan& result, GeneratedFiles& generated);
/// The same for INTERFACE_LINK_LIBRARIES: where a directory has not set CMP0099, link options stop at a static library
/// that links us privately, and link items do not. CMake does not escape these, so paths with `$` are left out.
Strings cmake_link_items(const Inventory& inventory, const ComponentPlan& result, GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
