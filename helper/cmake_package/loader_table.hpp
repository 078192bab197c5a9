// Writes the source file that a project compiles as its run-time loader. loader/table.hpp describes its data.
#pragma once

#include "base/machine.hpp"
#include "model/selection.hpp"

namespace cuda_pathfinder::core {

/// `style` is the link style of the targets that link this loader: `pinned`, `movable` or `wheel`. With no `majors`, it
/// may load the selection's, or else any.
std::string loader_source(const Machine& machine, Selection selection, const std::string& style, const Strings& majors);

} // namespace cuda_pathfinder::core
