#include "installs/installs.hpp"

#include "installs/conda.hpp"
#include "installs/hpc_sdk.hpp"
#include "installs/toolkit.hpp"
#include "installs/wheels.hpp"

namespace cuda_pathfinder::core {

template <class Type, class Roots> Install& Installs::known(const std::string& key, const Roots& roots) {
  std::unique_ptr<Install>& install = installs_[key];
  if (!install) {
    install = std::make_unique<Type>(machine_, roots);
  }
  return *install;
}

Install& Installs::wheels(const std::string& site) {
  const std::string root = real_path(site);
  return known<WheelInstall>("wheels:" + root, Strings{root});
}

Install& Installs::conda(const std::string& prefix) {
  const std::string root = real_path(prefix);
  return known<CondaInstall>("conda:" + root, Strings{root});
}

Install& Installs::with_roots(const Strings& roots) {
  if (roots.size() == 1 && is_directory(under(roots[0], "conda-meta"))) {
    return conda(roots[0]);
  }
  if (roots.size() == 1 && site_around(roots[0]) == roots[0]) {
    return wheels(roots[0]);
  }
  return known<ToolkitInstall>(join(roots, "\n"), roots);
}

std::string Installs::root_above(std::string directory) const {
  if (ends_with(parent_of(directory), "/glibc-hwcaps")) {
    directory = parent_of(parent_of(directory));
  }
  // From the inside out: at most one name of each group.
  for (const std::string& group :
       {"stubs x64 x86_64 arm64 cccl " + machine_.target.multiarch(), std::string("lib64 lib bin include libdevice"),
        std::string("extras/CUPTI nvvm"),
        std::string("targets/x86_64-linux targets/sbsa-linux targets/aarch64-linux targets/ppc64le-linux")}) {
    for (const std::string& tail : words(group)) {
      const std::string above = without_tail(directory, tail);
      const bool processor = is_one_of(tail, {"x64", "x86_64", "arm64"});
      if (!above.empty() && (!processor || is_one_of(name_of(above), {"bin", "lib", "lib64"}))) {
        directory = above;
        break;
      }
    }
  }
  // Debian's toolkit roots hold next to nothing; its files are in /usr.
  if (ends_with(directory, "/usr/lib/cuda") || ends_with(directory, "/usr/lib/nvidia-cuda-toolkit")) {
    return parent_of(parent_of(directory));
  }
  const std::string prefix = without_tail(directory, "Library");
  return !prefix.empty() && is_directory(under(prefix, "conda-meta")) ? prefix : directory;
}

std::vector<Install*> Installs::at(const std::string& directory) {
  const auto [entry, added] = by_directory_.try_emplace(directory);
  std::vector<Install*>& found = entry->second;
  if (!added) {
    return found;
  }
  const std::string real = real_path(directory);
  if (const std::string site = site_around(real); !site.empty()) {
    return found = {&wheels(site)};
  }
  const std::string root = is_directory(under(real, "conda-meta")) ? real : root_above(real);
  for (const Strings& roots : hpc_sdk_toolkits(root)) {
    found.push_back(&with_roots(roots));
  }
  if (found.empty()) {
    found.push_back(&with_roots({root}));
  }
  return found;
}

Install& Installs::around(const std::string& file) {
  Install& beside = *at(parent_of(file)).front();
  if (beside.kind() != "toolkit" || !is_link(file)) {
    return beside;
  }
  // A link leads to the file's own install; but in Nix's merged tree only the link has the headers beside it.
  Install& home = *at(parent_of(real_path(file))).front();
  if (&home == &beside || home.kind() != "toolkit") {
    return home;
  }
  Strings roots = home.roots();
  add_all_unique(roots, beside.roots());
  return with_roots(roots);
}

} // namespace cuda_pathfinder::core
