// The one line that says what was found for a component.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// As in `cupti 13.0.85: /path/libcupti.so.13 (found via site-packages)`.
std::string component_summary(const ResolvedComponent& resolved);

} // namespace cuda_pathfinder::core
