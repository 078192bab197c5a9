// The command that installs a wheel into a given site-packages directory.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

struct PipCommand {
  std::string text;         ///< the requirements are to be appended, as to `uv pip install`
  bool uses_target = false; ///< it has `--target`, with which pip does not see what is installed already
};

PipCommand pip_command_for(const Machine& machine, const std::string& site);

} // namespace cuda_pathfinder::core
