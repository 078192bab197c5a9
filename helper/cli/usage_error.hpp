// Wrong usage of the program, or a wrong value in one of the CMake package's variables.
#pragma once

#include <stdexcept>

namespace cuda_pathfinder::core {

/// `what()` says what is wrong, and what would be right.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

} // namespace cuda_pathfinder::core
