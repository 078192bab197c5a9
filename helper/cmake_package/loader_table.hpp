// Writes the source file that a project compiles as its run-time loader. loader/table.hpp describes its data.
#pragma once

#include "base/machine.hpp"
#include "find/inventory.hpp"
#include "model/selection.hpp"

namespace cuda_pathfinder::core {

/// `style` is the link style of the targets that link this loader: `pinned`, `movable` or `wheel`. With no `majors`, it
/// may load the selection's, or else any.
/// `bundle_headers` lead from the directory of each bundle to its headers.
std::string loader_source(Inventory& inventory, const std::string& style, const Strings& majors,
                          const Strings& bundle_headers);

} // namespace cuda_pathfinder::core
