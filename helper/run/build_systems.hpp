// What single build systems need of `run`, beyond the wrappers and the usual variables.
#pragma once

#include "drop_in/run_variables.hpp"

namespace cuda_pathfinder::core {

/// Such a project sets one only if the environment names none.
bool sets_own_toolchain_file(const std::string& project_directory);

/// scikit-build runs a CMake of its own, and may give that a toolchain file. It passes on CMAKE_ARGS.
void lead_scikit_build(RunVariables& variables, const Strings& project_paths, const Machine& machine);

/// Overrides the variables in which these Makefiles name a toolkit's usual place. Returns a line that says so, if any.
std::string lead_make(RunVariables& variables, const Strings& makefiles, const std::string& toolkit, const Machine& machine);

} // namespace cuda_pathfinder::core
