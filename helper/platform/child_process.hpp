// Runs child processes. This is the only user of Boost.Process, and is not part of the loader.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// A child is also stopped once it has printed 16 MiB.
ChildRunner child_runner(std::chrono::milliseconds limit);

/// Runs an installer with exactly these variables, and with no time limit, since a download may take hours. It ends
/// with this process, and gets the terminal's Ctrl-C too. `watch` is called many times a second with its output so far,
/// which on Windows stays empty.
ChildResult run_installer(const Strings& command, const Variables& variables,
                          const std::function<void(const std::string& output)>& watch);

enum class KeptOutput {
  none,
  standard_output,
  standard_error, ///< on Windows, nothing is kept
};

/// Runs a compiler or a linker as the build would have: found on PATH, in this process's environment, with its
/// terminal, and with no time limit. What the result has of its output is not printed.
ChildResult run_build_tool(const Strings& command, KeptOutput kept);

/// Sets a variable in this process's environment, which run_build_tool and become_command pass on. An empty value
/// removes it.
void set_environment_variable(const std::string& name, const std::string& value);

/// Lets a command take the place of this process, so that it also gets the signals. Returns only if it cannot be
/// started.
ChildFailure become_command(const Strings& command);

} // namespace cuda_pathfinder::core
