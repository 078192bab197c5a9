// `toolkit` and `run`, which give a build one whole install.
#pragma once

#include "base/outcome.hpp"
#include "cli/options.hpp"
#include "drop_in/toolkit_tree.hpp"
#include "select/find_run.hpp"

namespace cuda_pathfinder::core {

// These throw UsageError.
Outcome run_toolkit_command(const CommandLine& line, const Machine& machine);
/// Returns only if the command cannot be started, or if something is to be said when it has failed.
Outcome run_with_toolkit(const CommandLine& line, const Machine& machine);

// The steps that they share.
Request whole_toolkit_request(CommandLine line, const Machine& machine);
/// What the user should know about the search: why it failed, or its warnings.
std::string search_messages(FindRun& run);
std::string note_of_tree(const ToolkitTree& tree);
void write_tree_or_throw(const ToolkitTree& tree, const std::string& directory);

/// The CMake package that was installed with this program; empty if there is none.
std::string installed_cmake_package();

} // namespace cuda_pathfinder::core
