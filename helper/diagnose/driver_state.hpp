// What `doctor` and `check` say about the driver.
#pragma once

#include "pin/inspection.hpp"

namespace cuda_pathfinder::core {

/// Adds a note if the file that programs get is not the one that reaches the GPU, or may not be.
void note_if_driver_is_shadowed(Inventory& inventory, const Artifact& driver);

/// The driver that a checked binary would get, also if it is only cudart that opens it. Null if there is none.
const Artifact* driver_of_binary(Inventory& inventory, const Inspection& inspection);

/// Judges the binary's libraries against that driver, or against the one that the user has stated.
void check_driver_of_binary(Inventory& inventory, Inspection& inspection, const Artifact* driver,
                            const std::optional<Driver>& stated);

} // namespace cuda_pathfinder::core
