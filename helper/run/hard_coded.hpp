// Leads a build that names /usr/local/cuda to the selected toolkit.
#pragma once

#include "build_check/build_command.hpp"

namespace cuda_pathfinder::core {

/// The path in `toolkit` that stands for one in the usual places of NVIDIA's toolkit. Empty for any other path, and if
/// `toolkit` has no such file or is that very toolkit.
std::string twin_in_toolkit(const std::string& path, const std::string& toolkit);

/// The command's words with the twin before each such -I and -L, and in the place of each such library. The directory
/// itself stays, since it may have what the selection lacks.
Strings with_twins_first(const BuildCommand& command, const BuildSettings& settings);

/// The variables that these Makefiles set to such a path and to nothing else, each with its twin.
Variables twins_for_make(const Strings& makefile_texts, const std::string& toolkit, const Machine& machine);

/// The first compiler that these Makefiles or commands name by its full path, and that is no wrapper; empty if none.
std::string compiler_by_full_path(const Strings& texts, const Platform& target);

} // namespace cuda_pathfinder::core
