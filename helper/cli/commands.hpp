// The commands of the `cuda-pathfinder` program.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

struct Outcome {
  int status = 0;
  std::string output{};
  std::string errors{};
};

Outcome run_command_line(const Strings& arguments, Machine machine, bool colour);

} // namespace cuda_pathfinder::core
