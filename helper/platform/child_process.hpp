// Runs child processes. This is the only user of Boost.Process, and is not part of the loader.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// A child is also stopped once it has printed 16 MiB.
ChildRunner child_runner(std::chrono::milliseconds limit);

/// Runs a compiler or a linker as the build would have: found on PATH, in this process's environment, with its
/// terminal, and with no time limit. The result has its standard output only if `keep_output` is set, and that output
/// is then not printed.
ChildResult run_build_tool(const Strings& command, bool keep_output);

} // namespace cuda_pathfinder::core
