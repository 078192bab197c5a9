// What single build systems need of `run`, beyond the wrappers and the usual variables.
#pragma once

#include "drop_in/run_variables.hpp"

namespace cuda_pathfinder::core {

/// scikit-build runs a CMake of its own, and may give that a toolchain file. It passes on CMAKE_ARGS.
void lead_scikit_build(RunVariables& variables, const Strings& project_paths, const Machine& machine);

/// Overrides the variables in which these Makefiles name a toolkit's usual place. Returns a line that says so, if any.
std::string lead_make(RunVariables& variables, const Strings& makefiles, const Strings& command,
                      const std::string& toolkit, const Machine& machine);

/// The likely cause of a failed build, if its Makefiles run a program of a toolkit that this machine lacks.
std::string explain_absent_toolkit(const Strings& makefiles);

/// Another likely cause: a compiler that gets no wrapper, in a build that names the headers of a toolkit's usual place.
/// Such a compile may fail before any wrapper sees it.
std::string explain_unwrapped_compiler(const Strings& makefiles, const Strings& command, const std::string& toolkit,
                                       const Platform& target);

} // namespace cuda_pathfinder::core
