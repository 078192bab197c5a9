// The verdict on objects whose compile no wrapper has seen: those from before `run`, or of a Clang that was started by
// its full path.
//
// The same goes for an object that was assembled apart, or joined by an `ld -r` that was started by its full path. It
// counts as using CUDA if it calls a CUDA function, or has the name of a CUDA function or library in a string. With
// -flto strings cannot be read, so any dlopen counts if the project's sources name one of NVIDIA's libraries.
#pragma once

#include "build_check/object_records.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// The directory of the project that holds both the file and the link's `directory`. Empty if there is none, or if the
/// file is of an environment or of a build that has our CMake package.
std::string project_of(const std::string& file, const std::string& directory);

/// Whether a link in `directory` has this from its own project's C, C++ or CUDA sources, and not as a prebuilt library.
bool is_built_by_project(const UnseenInput& input, const std::string& directory);

/// A failure if the project has built one of a link's inputs unseen, and this machine has another release's headers.
/// `unseen` is what unseen_inputs() has found among them.
std::vector<Failure> check_unseen_compiles(Inventory& inventory, const Strings& inputs, std::vector<UnseenInput> unseen,
                                           const BuildSettings& settings);

} // namespace cuda_pathfinder::core
