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
  enum class Kind {
    unknown,
    known_next_time, ///< CMake has been asked to describe the build when it next runs
    adds_culprit,
    defines_target,
  };

  Kind kind = Kind::unknown;
  std::string place{}; ///< as `<file>:<line>`
};

Culprit culprit_of(const Failure& failure, const std::string& target);

std::string build_check_message(const std::string& target, const std::vector<Failure>& failures, const CMakeLine& line,
                                bool is_error, const Platform& platform);

} // namespace cuda_pathfinder::core
