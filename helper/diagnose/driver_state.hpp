// What `doctor` and `check` say about the driver.
#pragma once

#include "pin/inspection.hpp"

namespace cuda_pathfinder::core {

/// Adds a note if the file that programs get is not the one that reaches the GPU, or may not be.
void note_if_driver_is_shadowed(Inventory& inventory, const Artifact& driver);

/// Judges the driver that a checked binary would get, also if it is only cudart that opens it.
void check_driver_of_binary(Inventory& inventory, Inspection& inspection);

} // namespace cuda_pathfinder::core
