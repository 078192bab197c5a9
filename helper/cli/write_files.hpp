// Writes the files that a plan lists.
#pragma once

#include "plan/generated_files.hpp"

namespace cuda_pathfinder::core {

/// Leaves a file alone if it has the right content already. Throws std::runtime_error if one cannot be written.
void write_generated_files(const GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
