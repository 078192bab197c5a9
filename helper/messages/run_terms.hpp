// The search words its fixes for CMake. This words them for `cuda-pathfinder run`.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

std::string in_terms_of_run(std::string text);

} // namespace cuda_pathfinder::core
