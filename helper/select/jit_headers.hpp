// NVRTC works without any header, but nearly every real kernel includes some.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// A note that names the packages to add, if this call asks for NVRTC and lacks some of those headers. Else it is
/// empty.
Strings note_missing_jit_headers(const Resolution& resolution, const Platform& target);

} // namespace cuda_pathfinder::core
