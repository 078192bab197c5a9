// Works out which version a file has, and which CUDA release it belongs to.
#pragma once

#include "model/artifact.hpp"

namespace cuda_pathfinder::core {

/// Fills in `version`, `cuda` and `record_file`. The evidence is, in this order: the file's name or its own macros,
/// its package's record, the libraries that it needs, the headers beside it, its install, the name of its directory,
/// and a text inside it. Later evidence can add detail, and never overrules earlier evidence.
void identify_release(Artifact& artifact, const Platform& target);

} // namespace cuda_pathfinder::core
