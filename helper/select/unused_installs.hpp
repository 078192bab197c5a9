// Tells the user about an install that they pointed at and that was not selected.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Adds one note for each environment or variable whose install has another version of a component than the selected
/// one, and a warning for each wheel that has lost the file that was then taken from elsewhere.
void note_unused_installs(Inventory& inventory, const Resolution& resolution);

} // namespace cuda_pathfinder::core
