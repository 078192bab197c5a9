#include "installs/installs.hpp"

#include "installs/conda.hpp"
#include "installs/hpc_sdk.hpp"
#include "installs/layout.hpp"
#include "installs/toolkit.hpp"
#include "installs/tree_manifest.hpp"
#include "installs/wheels.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The kind of the install whose root is `directory`.
const InstallKind& kind_of_root(const std::string& directory) {
  if (is_conda_prefix(directory)) {
    return conda_install_kind;
  }
  return site_around(directory) == directory ? wheel_install_kind : toolkit_install_kind;
}

/// `lib` for `lib/12` or `lib/libcutensor/12`. Any other directory is returned as it is.
std::string above_per_major_directory(const std::string& directory) {
  if (!major_of_directory(directory).known()) {
    return directory;
  }
  const std::string parent = parent_of(name_of(directory) == "x64" ? parent_of(directory) : directory);
  for (const Package& package : all_packages()) {
    if (name_of(parent) == package.per_major_parent) {
      return parent_of(parent);
    }
  }
  return is_one_of(name_of(parent), {"lib", "lib64", "bin", "include"}) ? parent : directory;
}

} // namespace

Install& Installs::find_or_create(const InstallKind& kind, const Strings& roots) {
  std::unique_ptr<Install>& install = by_kind_and_roots_[{kind.name, roots}];
  if (!install) {
    install = kind.create(machine_, roots);
  }
  return *install;
}

Install& Installs::of_kind(const InstallKind& kind, const std::string& root) {
  return find_or_create(kind, {real_path(root)});
}

Install& Installs::with_roots(const Strings& roots) {
  Install*& install = by_roots_[roots];
  if (install == nullptr) {
    const InstallKind& kind = roots.size() == 1 ? kind_of_root(roots.front()) : toolkit_install_kind;
    install = kind.is_plain_prefix ? &find_or_create(kind, roots) : &of_kind(kind, roots.front());
  }
  return *install;
}

std::string Installs::root_above(const std::string& directory) const {
  return root_of_layout(above_per_major_directory(directory), machine_.target);
}

const std::vector<Install*>& Installs::at(const std::string& directory) {
  const auto [entry, is_new] = by_directory_.try_emplace(directory);
  std::vector<Install*>& found = entry->second;
  if (!is_new) {
    return found;
  }
  const std::string real = real_path(directory);
  if (const std::string site = site_around(real); !site.empty()) {
    found.push_back(&of_kind(wheel_install_kind, site));
    return found;
  }
  // An environment may itself be named like one of the usual directories, such as `nvvm`.
  std::string root = root_above(real);
  if (root != real && !kind_of_root(real).is_plain_prefix) {
    root = real;
  }
  if (const std::optional<TreeManifest> tree = TreeManifest::read(root)) {
    found.push_back(&with_roots(tree->install_roots));
    return found;
  }
  for (const Strings& roots : hpc_sdk_toolkits(root)) {
    found.push_back(&with_roots(roots));
  }
  if (!found.empty()) {
    return found;
  }
  // A root may be no more than links into a toolkit, whose other parts, such as CUPTI, are not among them.
  if (is_link(under(root, "lib64")) && is_link(under(root, "include"))) {
    const std::string linked = root_above(real_path(under(root, "lib64")));
    if (linked != root && linked == root_above(real_path(under(root, "include")))) {
      found.push_back(&with_roots({linked}));
    }
  }
  found.push_back(&with_roots({root}));
  return found;
}

Install& Installs::owner_of(const std::string& file) {
  Install& around_link = *at(parent_of(file)).front();
  if (!around_link.kind().is_plain_prefix || !is_link(file)) {
    return around_link;
  }
  Install& around_file = *at(parent_of(real_path(file))).front();
  if (&around_file == &around_link || !around_file.kind().is_plain_prefix) {
    return around_file;
  }
  // A link normally leads to the file's own install. But in a tree that Nix has merged from several packages, the
  // headers are only beside the link. So the two prefixes count as one install.
  Strings roots = around_file.roots();
  add_all_unique(roots, around_link.roots());
  return with_roots(roots);
}

} // namespace cuda_pathfinder::core
