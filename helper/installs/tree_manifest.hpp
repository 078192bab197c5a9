// The file that marks a toolkit tree as ours. A tree is only links, so it stands for the install that it was made from.
#pragma once

#include "base/text.hpp"

#include <optional>

namespace cuda_pathfinder::core {

constexpr std::string_view tree_manifest_name = "cuda-pathfinder.txt";

struct TreeManifest {
  std::string identity; ///< differs whenever the tree's content or the version of any of it does
  Strings install_roots;

  /// Not set if the directory is not one of our trees.
  static std::optional<TreeManifest> read(const std::string& directory);
  [[nodiscard]] std::string text() const;
};

} // namespace cuda_pathfinder::core
