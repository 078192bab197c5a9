// The directory that holds the selection in the shape of NVIDIA's toolkit: the install itself, or a tree of links.
#pragma once

#include "drop_in/toolkit_tree.hpp"

namespace cuda_pathfinder::core {

struct ToolkitDirectory {
  std::string path;
  std::optional<ToolkitTree> tree; ///< not set if `path` is an install
  std::string library_directory;   ///< may be empty
  std::string stubs_directory;     ///< need not exist
  /// The selected nvcc as a build should run it; empty if there is none. One that would not find the selected headers
  /// and libraries from where it is installed is run through the tree.
  std::string compiler;
};

/// Not set if nothing was found, or if a tree is needed and cannot be made: for Windows, or with no `work_directory`. A
/// tree gets a directory of its own below `work_directory`, which is named after its content.
std::optional<ToolkitDirectory> plan_toolkit_directory(Inventory& inventory, const Resolution& resolution,
                                                       const std::string& work_directory);

/// The tree for a resolution that has found something, even if the install has the right shape.
ToolkitTree tree_for(Inventory& inventory, const Resolution& resolution);

/// The directory below a work directory that holds the trees.
std::string trees_directory(const std::string& work_directory);

/// Makes `<work_directory>/toolkit` a link to the directory, or removes it if there is none. Editors get that path,
/// since it stays the same when the selection changes. Anything but a link of that name is left alone.
void link_toolkit_directory(const std::optional<ToolkitDirectory>& directory, const std::string& work_directory);

/// Whether a build can be led to the directory, and its nvcc works there.
std::optional<Failure> check_toolkit_path(const ToolkitDirectory& directory);

} // namespace cuda_pathfinder::core
