// Our directories come first in a run path, and hold more than the selected files. So they can hide a library of the
// project's own, such as a mock libcudart.so, an OpenCL loader, or any library that a conda environment has too.
#pragma once

#include "dynamic_linker/model.hpp"
#include "model/failure.hpp"
#include "model/selection.hpp"

namespace cuda_pathfinder::core {

/// A library among the linker's `inputs` that `output` would load if the run path did not have `pins` ahead of it.
/// NVIDIA's libraries count only inside `build_directory`, since a copy in another install is meant to lose.
std::optional<failure::OwnLibraryHidden> find_hidden_library(const Machine& machine, const std::string& output,
                                                             const Strings& inputs, const std::vector<LinkPin>& pins,
                                                             const std::string& build_directory);

/// The link command with our directories at the end of the run path.
Strings with_our_run_path_last(Strings command);

} // namespace cuda_pathfinder::core
