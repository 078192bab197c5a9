#include "installs/tree_manifest.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view manifest_first_line = "cuda-pathfinder toolkit tree, format 1";

} // namespace

std::optional<TreeManifest> TreeManifest::read(const std::string& directory) {
  const Strings all = lines(read_start(under(directory, tree_manifest_name), 1U << 16U));
  if (all.size() < 3 || all.front() != manifest_first_line) {
    return std::nullopt;
  }
  return TreeManifest{all[1], {all.begin() + 2, all.end()}};
}

std::string TreeManifest::text() const {
  return std::string(manifest_first_line) + "\n" + identity + "\n" + join(install_roots, "\n") + "\n";
}

} // namespace cuda_pathfinder::core
