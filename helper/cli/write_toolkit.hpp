// Writes a toolkit tree.
#pragma once

#include "plan/toolkit_tree.hpp"

namespace cuda_pathfinder::core {

/// Makes `directory` hold the tree. It is made elsewhere and then moved into place, so a process that is killed or that
/// runs at the same time leaves nothing half made there. If the directory has this tree already, it is left alone.
///
/// Returns false if it cannot be made. Throws UsageError if the directory holds anything but one of our trees.
[[nodiscard]] bool write_toolkit_tree(const ToolkitTree& tree, const std::string& directory);

} // namespace cuda_pathfinder::core
