// Finds the directories that a build's own compiler and linker flags put ahead of ours.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// The directories of `-rpath` in any of its spellings, CMake's `LINKER:` included.
Strings run_path_in_flags(const Strings& flags);
/// The directories of `-I`, which are searched before those of imported targets.
Strings includes_in_flags(const Strings& flags);

} // namespace cuda_pathfinder::core
