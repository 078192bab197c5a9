// The commands that our wrappers and the drop-in run. They are not meant for users.
#pragma once

#include "base/machine.hpp"
#include "base/outcome.hpp"

namespace cuda_pathfinder::core {

/// `wrap <script> <argument>...`: one call of a wrapped tool.
Outcome run_wrap_command(const Strings& operands, const Machine& machine);

/// `external-environment <settings>`: prints the shell's commands that give a step of an ExternalProject the CUDA of
/// the build that it is part of.
Outcome print_external_environment(const std::string& settings_file, const Machine& machine);

/// Lets a command take the place of this process, with these changes to its environment. A CMake that configures gets
/// the script that the environment then names. Returns only if it cannot be started.
Outcome start_below_run(Strings command, Variables changes, const Machine& machine);

} // namespace cuda_pathfinder::core
