// What a toolkit directory holds besides the selection. No target stands for these files, and no later call must keep
// to them.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Whether a variable such as NCCL_ROOT names a copy of a product. That is for the project's own find-module, which the
/// tree must then not outrank.
bool is_named_elsewhere(const Package& package, const Request& request);

/// The found components that the resolution lacks and that belong with it.
///   - For a request of one whole install: all else that it has of the toolkit, and the products.
///   - Otherwise, if nvcc was found: what nvcc includes and links by itself, from nvcc's install or release.
std::vector<ResolvedComponent> select_toolkit_additions(Inventory& inventory, const Resolution& resolution);

} // namespace cuda_pathfinder::core
