// What the build check prints when a compile or link command has mixed CUDA releases.
#pragma once

#include "model/failure.hpp"

namespace cuda_pathfinder::core {

struct CMakeLine {
  std::string place{};  ///< as `<file>:<line>`; empty if it is not known
  std::string remark{}; ///< the sentence that says what the line has to do with the failure, if any
};

/// From the answer of cmake/build_check/find_line.cmake, which describes it.
CMakeLine read_cmake_line(const ChildResult& result);

std::string build_check_message(const std::string& target, const std::vector<Failure>& failures, const CMakeLine& line,
                                bool is_error, const Platform& platform);

} // namespace cuda_pathfinder::core
