// An answer as one .pc file, pinned as the CMake targets are.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

std::string answer_as_pkg_config(const Answer& answer, const Search& search);

} // namespace cuda_pathfinder::core
