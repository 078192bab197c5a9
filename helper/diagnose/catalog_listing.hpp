// The output of `cuda-pathfinder list`.
#pragma once

#include <string>

namespace cuda_pathfinder::core {

std::string catalog_as_text();
std::string catalog_as_json();
/// The component table of the manual.
std::string catalog_as_markdown();

} // namespace cuda_pathfinder::core
