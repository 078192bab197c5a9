// Writes and removes toolkit trees. Files that we did not write are never removed or replaced.
#pragma once

#include "drop_in/toolkit_tree.hpp"

namespace cuda_pathfinder::core {

/// Makes `directory` hold the tree. A new directory appears whole. An existing one is changed in place, and if the
/// process is killed, the next call completes it.
///
/// Returns false if it cannot be written. Throws UsageError if files of the user's are in the way.
[[nodiscard]] bool write_toolkit_tree(const ToolkitTree& tree, const std::string& directory);

void remove_toolkit_tree(const std::string& directory);

} // namespace cuda_pathfinder::core
