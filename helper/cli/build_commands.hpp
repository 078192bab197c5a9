// The commands that the CMake package puts into a build, apart from the launcher. They are not meant for users.
//
//   verify-target <built file> <settings>
//   write-loader <output> <settings> <link style> [<major>...]
//   wheel guard <output> <settings>
//   wheel preload <output> <settings> <built module> <preload.py>
//   wheel verify <installed module> [<directory that its run path may have>...]
//   prepare-bundle <directory> <target> <program> <targets of the build> <library>...
#pragma once

#include "base/machine.hpp"
#include "base/outcome.hpp"

namespace cuda_pathfinder::core {

/// Not set if the arguments name none of these. Throws UsageError.
std::optional<Outcome> run_build_command(Strings arguments, const Machine& machine);

} // namespace cuda_pathfinder::core
