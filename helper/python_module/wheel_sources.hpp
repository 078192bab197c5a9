// Writes the values that complete cmake/python_module/guard.h and cmake/python_module/preload.py.
// The selection is `Request::earlier`.
#pragma once

#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

/// The source file of the guard, which includes guard.h.
std::string guard_source(Inventory& inventory);
/// What follows the text of preload.py, for a built module.
std::string preload_values(Inventory& inventory, const std::string& module);

} // namespace cuda_pathfinder::core
