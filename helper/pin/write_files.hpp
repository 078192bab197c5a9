// Writes files. Each function leaves a file alone if it has the right content already, and throws std::runtime_error if
// it cannot be written.
#pragma once

#include "pin/generated_files.hpp"

namespace cuda_pathfinder::core {

void write_or_throw(const std::string& path, const std::string& content);
void write_generated_files(const GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
