#include "find/exclusions.hpp"

namespace cuda_pathfinder::core {

bool is_ignored(const Exclusions& exclusions, const Install& install) {
  const auto is_prefix_of_install = [&](const std::string& prefix) {
    const bool is_prefix_of_site =
        install.kind().is_site_packages && (same_file(prefix, parent_of(parent_of(install.root()))) ||
                                            same_file(prefix, parent_of(parent_of(parent_of(install.root())))));
    return is_prefix_of_site || same_file(prefix, install.root());
  };
  return has_any(exclusions.prefixes, is_prefix_of_install) || has_any(exclusions.directories, is_prefix_of_install);
}

bool is_in_ignored_directory(const Exclusions& exclusions, const std::string& file) {
  return has_any(exclusions.directories,
                 [&](const std::string& directory) { return same_file(under(directory, name_of(file)), file); });
}

} // namespace cuda_pathfinder::core
