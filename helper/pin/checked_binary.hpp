// The first step of every command that checks a built program or library.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// Makes the file's platform the target of `machine`, and returns the path under which to check the file.
/// Throws UsageError if it is not a program or a shared library.
std::string prepare_to_check(const std::string& path, Machine& machine);

} // namespace cuda_pathfinder::core
