// `toolkit` and `run`, which give a build one whole install.
#pragma once

#include "base/outcome.hpp"
#include "cli/options.hpp"

namespace cuda_pathfinder::core {

// These throw UsageError.
Outcome run_toolkit_command(const CommandLine& line, const Machine& machine);
/// Returns only if the command cannot be started, or if something is to be said when it has failed.
Outcome run_with_toolkit(const CommandLine& line, const Machine& machine);

/// The CMake package that was installed with this program; empty if there is none.
std::string installed_cmake_package();

} // namespace cuda_pathfinder::core
