// Tells the files that we wrote into a toolkit tree from those of the user, who may add to a tree or change it.
#pragma once

#include "base/text.hpp"

#include <map>
#include <optional>

namespace cuda_pathfinder::core {

/// The fingerprints of files and links, by their paths below the tree's root.
using TreeFiles = std::map<std::string, std::string>;

constexpr std::string_view tree_record_name = ".cuda-pathfinder-files";

/// What is now in those parts of `directory` that a tree uses.
TreeFiles present_tree_files(const std::string& directory);

/// What we wrote there. Not set if the directory never was one of our trees.
std::optional<TreeFiles> recorded_tree_files(const std::string& directory);
std::string tree_record_text(const TreeFiles& files);

struct TreeChanges {
  Strings to_remove;
  Strings users_files; ///< these stay
  Strings in_the_way;  ///< those of them that keep the tree from being written
};

/// A file that the user has changed may stay as long as the selection does. After that it would be of the wrong
/// release.
TreeChanges plan_tree_changes(const TreeFiles& present, const TreeFiles& recorded, const TreeFiles& wanted);

} // namespace cuda_pathfinder::core
