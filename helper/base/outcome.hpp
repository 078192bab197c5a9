// What a command prints, and how it exits.
#pragma once

#include <string>

namespace cuda_pathfinder::core {

/// The launcher also passes on any other status of the tool that it has run.
enum class ExitStatus {
  success = 0,
  not_found = 1, ///< a required component is missing, or files do not belong together
  wrong_usage = 2,
  internal_error = 3,
  command_not_started = 127, ///< for `run`, as in a shell
};

struct Outcome {
  ExitStatus status = ExitStatus::success;
  std::string output{}; ///< for standard output
  std::string errors{}; ///< for standard error
};

} // namespace cuda_pathfinder::core
