// The command that installs a wheel into a given site-packages directory.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

struct PipCommand {
  enum class Kind {
    environment,
    target_directory, ///< it has `--target`, with which pip does not see what is installed already
    pixi,
    isolated_build, ///< there is no command, since the build tool makes the environment anew each time
    uv_run,         ///< likewise, for a layer that `uv run --with` has made
  };

  Kind kind = Kind::environment;
  std::string text{};           ///< the requirements are to be appended, as to `uv pip install`
  Strings preparation{};        ///< the commands that must come first
  std::string reinstall{};      ///< for Kind::pixi, the command that restores the whole environment
  std::string add_to_project{}; ///< if set, this and not `text` adds a wheel that is not there yet
};

/// pip's options for the wheels of another platform. They name each tag that NVIDIA uses.
Strings pip_platform_options(const Platform& target);

PipCommand pip_command_for(const Machine& machine, const std::string& site);

} // namespace cuda_pathfinder::core
