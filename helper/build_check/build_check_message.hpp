// What the build check prints when a compile or link command has mixed CUDA releases.
#pragma once

#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// What to look for in CMake's description of the build, to find the line that caused a failure.
struct Culprit {
  std::string target;
  std::string path; ///< an include directory or a library; empty if there is no single one
};

struct CMakeLine {
  std::string place{};  ///< as `<file>:<line>`; empty if it is not known
  std::string remark{}; ///< the sentence that says what the line has to do with the failure, if any
};

Culprit culprit_of(const Failure& failure, const std::string& target);
/// From the answer of cmake/build_check/find_line.cmake, which describes it.
CMakeLine read_cmake_line(const ChildResult& result);

std::string build_check_message(const std::string& target, const std::vector<Failure>& failures, const CMakeLine& line,
                                bool is_error, const Platform& platform);

} // namespace cuda_pathfinder::core
