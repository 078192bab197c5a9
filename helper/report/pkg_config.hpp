// An answer as one .pc file, pinned as the CMake targets are.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

std::string answer_as_pkg_config(const Resolution& answer, const Inventory& inventory);

} // namespace cuda_pathfinder::core
