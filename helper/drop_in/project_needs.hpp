// Looks through a project's files for what it may need of CUDA, since a project that knows nothing of us does not say.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

struct ProjectNeeds {
  Strings names; ///< as components_in_script() gives them, sorted
  bool has_cuda_sources = false;
  bool opens_libraries = false; ///< a source has the file name of one in a string
  Strings makefiles;            ///< their paths
  Strings sources;              ///< their names
};

/// Whether a directory has the top file of one of the usual build systems.
bool is_project_directory(const std::string& directory);

/// Reads these files, and those in these directories. Only a project's directory is read with all that is below it,
/// apart from hidden directories, CMake's build directories and installs of CUDA. At most 100,000 names are looked at,
/// nearest first, and the first 64 KiB of a source or 1 MiB of a script.
ProjectNeeds scan_project(const Strings& paths);

} // namespace cuda_pathfinder::core
