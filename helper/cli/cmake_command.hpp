// `cuda-pathfinder answer-cmake <request file>`: the command that the CMake package runs. It is not meant for users.
#pragma once

#include "cli/cmake_request.hpp"

namespace cuda_pathfinder::core {

constexpr std::string_view cmake_command_name = "answer-cmake";

/// The Request that a call from CMake stands for. Throws UsageError.
Request request_for_call(const CMakeRequest& from_cmake, const Machine& machine);

/// Searches, writes the files that the answer refers to, and returns the answer. Throws UsageError.
std::string answer_cmake_request(const std::string& request_file, Machine machine);

} // namespace cuda_pathfinder::core
