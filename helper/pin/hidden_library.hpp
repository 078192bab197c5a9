// Our directories come first in a run path, and hold more than the selected files. So they can hide a library of the
// project's own, such as a mock libcudart.so, an OpenCL loader, or any library that a conda environment has too.
// Such a directory is left out of the run path, and the selected files in it are named by their full paths.
#pragma once

#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

struct HiddenLibrary {
  std::string linked; ///< the project's own library
  std::string loaded; ///< the file of that name in a pinned directory
};
using HiddenLibraries = std::vector<HiddenLibrary>;

/// The project's own libraries among the linker's `inputs` whose SONAME a directory of our `run_path` has too.
HiddenLibraries find_hidden_libraries(Inventory& inventory, const Strings& inputs, const Strings& run_path,
                                      const std::string& build_directory);

/// The words of a link command, with an empty one for each of those that put the hiding directories into the run path.
Strings without_hiding_directories(Strings words, const HiddenLibraries& hidden);

/// The files in `directories` that the output may need. `libraries` are NVIDIA's among the inputs, and
/// `components` the selected ones among those.
Strings pinned_files_in(Inventory& inventory, const Strings& directories, const Strings& libraries,
                        const Strings& components);

/// The failures for those libraries that `output` would still not load.
std::vector<Failure> check_hidden_libraries(Inventory& inventory, const std::string& output,
                                            const HiddenLibraries& hidden);

} // namespace cuda_pathfinder::core
