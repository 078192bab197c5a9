// The output of `cuda-pathfinder check`.
#pragma once

#include "inspect/check.hpp"

namespace cuda_pathfinder::core {

/// Lists the libraries. The failures are not part of it, since they go to standard error.
std::string inspection_as_text(const Inventory& inventory, const Inspection& inspection);
std::string inspection_as_json(const Inventory& inventory, const Inspection& inspection);

} // namespace cuda_pathfinder::core
