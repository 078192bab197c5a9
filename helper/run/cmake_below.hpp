// Gives the drop-in to a CMake below `run`. A generated script stores the options of `run` in its cache, and includes
// cmake/run/attach.cmake. A CMake whose command line we see gets that script with -C. Any other gets it from
// cmake/run/toolchain.cmake, which the environment names.
//
// The script adds the drop-in to the top-level includes when CMake reads those, whoever has set them.
#pragma once

#include "drop_in/run_variables.hpp"
#include "find/search_inputs.hpp"
#include "messages/cmake_syntax.hpp"

namespace cuda_pathfinder::core {

/// Whether these arguments make CMake configure a project.
bool configures_project(const Strings& arguments);

/// The cache entries that stand for the options of `run`.
CMakeSettings cmake_entries_for(const SearchInputs& inputs, const Request& request, const Machine& machine);

/// `package` is the directory of our CMake package.
std::string script_for_cmake(const CMakeSettings& entries, const std::string& package);

/// Such a project sets one only if the environment names none.
bool sets_own_toolchain_file(const std::string& project_directory);

/// Has each CMake find the script. The environment's own toolchain file is read too.
void name_toolchain_file(RunVariables& variables, const Machine& machine, const std::string& package);

} // namespace cuda_pathfinder::core
