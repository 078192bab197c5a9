// The verdict on objects whose compile no wrapper has seen: those from before `run`, or of a Clang that was started by
// its full path.
#pragma once

#include "build_check/object_records.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Whether a link in `directory` takes the file from its own project, and not from an environment or from elsewhere.
bool is_built_by_project(const std::string& file, const std::string& directory);

/// A failure if the project has compiled one of them from C or C++, and this machine has another release's headers.
/// Any other came from elsewhere, or had only the selected headers to read, as far as we can tell.
std::vector<Failure> check_unseen_compiles(Inventory& inventory, const std::vector<UnseenInput>& unseen);

} // namespace cuda_pathfinder::core
