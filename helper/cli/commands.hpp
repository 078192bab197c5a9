// Runs the command that the arguments name.
#pragma once

#include "base/machine.hpp"
#include "base/outcome.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Runs any command, and turns its errors into a message and an exit status.
Outcome run_command_line(const Strings& arguments, const Machine& machine, bool use_colour);

/// The commands that the CMake package puts into a build. Not set if the arguments name none of them. Throws
/// UsageError.
std::optional<Outcome> run_build_command(Strings arguments, const Machine& machine);
/// The commands that people type. Throws UsageError.
Outcome run_user_command(const Strings& arguments, const Machine& this_machine, bool use_colour);

/// Success if there are no failures, and else their message.
Outcome outcome_of(const std::vector<NamedFailure>& failures, const Platform& target);

} // namespace cuda_pathfinder::core
