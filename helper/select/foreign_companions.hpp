// The companions that a library would take from another install, because its own install lacks them.
#pragma once

#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// For a companion that may be absent: fails if the library would get a copy of another version, and warns if that
/// copy's version is unknown or if most programs never open it. `requester` is what the program adds to the dynamic
/// linker's search.
std::optional<Failure> check_foreign_companions(Inventory& inventory, const Artifact& library,
                                                const CompanionName& companion_name, const Requester& requester = {});

} // namespace cuda_pathfinder::core
