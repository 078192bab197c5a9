// A tree's nvcc is a link, and finds its headers beside that. A compiler cache looks only at the file behind the link,
// so it takes two trees with one nvcc for the same: ccache serves the objects of the first, and sccache's server goes
// on running the nvcc of the first.
#pragma once

#include "build_check/build_settings.hpp"

namespace cuda_pathfinder::core {

/// If the command runs a tree's nvcc, it gets a macro that names the tree. After sccache, a script of that tree takes
/// the place of nvcc. Both are the same in each build directory, so the caches still hit. Throws std::runtime_error.
Strings with_tree_told_apart(Strings command, const BuildSettings& settings);

} // namespace cuda_pathfinder::core
