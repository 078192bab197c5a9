// Writes the values that complete cmake/python_module/preload.py.
// The selection is `Request::earlier`.
#pragma once

#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

/// What follows the text of preload.py, for a built module.
std::string preload_values(Inventory& inventory, const std::string& module);

} // namespace cuda_pathfinder::core
