// Works out what is missing when a component is not found, and which install should get it.
#pragma once

#include "find/inventory.hpp"
#include "model/cuda_choice.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// The failure for a file of which no candidate was usable.
Failure not_found_failure(Inventory& inventory, const CudaChoice& cuda_choice, const Component& component,
                          FileKind file_kind, const std::vector<Rejection>& rejected);

/// `first`, and every package that it needs in turn and that `install` lacks. `install` may be null.
std::vector<MissingPackage> with_missing_dependencies(Inventory& inventory, Install* install,
                                                      const MissingPackage& first);

/// Whether an install has the file after all, in the right major and within the required range.
bool install_has(Inventory& inventory, Install* install, const MissingPackage& package);

/// The release of the runtime, or else of another basic package, that an install has. Unknown if it has none that is
/// of the major of `cuda` and in the required range.
Version release_in(Inventory& inventory, Install* install, const Version& cuda = {});

/// If the install at fault has the missing file, and CMake is told to ignore it, the failure becomes one that says so.
void blame_ignored_file(const Inventory& inventory, Failure& failure);

} // namespace cuda_pathfinder::core
