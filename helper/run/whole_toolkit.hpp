// The steps that `run` and `toolkit` share.
#pragma once

#include "drop_in/toolkit_tree.hpp"
#include "select/find_run.hpp"

namespace cuda_pathfinder::core {

/// What the user should know about the search: why it failed, or its warnings.
std::string search_messages(FindRun& run, bool may_need_compiler = true);

/// Returns a line about it, if one is due. Throws std::runtime_error.
std::string write_tree_or_throw(const ToolkitTree& tree, const std::string& directory);

} // namespace cuda_pathfinder::core
