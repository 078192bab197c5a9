// Applies CMAKE_IGNORE_PATH and CMAKE_IGNORE_PREFIX_PATH. As in CMake, neither covers the directories below it.
#pragma once

#include "installs/install.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// A site-packages directory is ignored with the prefix of its Python.
bool is_ignored(const Exclusions& exclusions, const Install& install);
/// A file also counts as being in a directory that has a link to it.
bool is_in_ignored_directory(const Exclusions& exclusions, const std::string& file);

} // namespace cuda_pathfinder::core
