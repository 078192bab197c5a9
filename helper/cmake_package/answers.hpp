// `cuda-pathfinder answer-cmake <request file>`: answers each question of the CMake package with a script.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// The first line of every answer, which tells CMake that the helper speaks its protocol.
std::string cmake_answer_header();

/// Throws UsageError.
std::string answer_cmake_request(const std::string& request_file, const Machine& machine);

} // namespace cuda_pathfinder::core
