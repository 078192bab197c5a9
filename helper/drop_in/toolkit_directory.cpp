#include "drop_in/toolkit_directory.hpp"

#include "select/not_found.hpp"
#include "select/path_rules.hpp"
#include "select/toolkit_additions.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The one install that all selected files come from, if it is laid out as NVIDIA's installers do it.
Install* install_with_toolkit_shape(const FoundComponents& components) {
  std::vector<Install*> installs;
  for (const ResolvedComponent& resolved : components) {
    for (const Artifact* file : resolved.files()) {
      if (file->component->kind != ComponentKind::driver || file->file_kind == FileKind::header) {
        add_unique(installs, file->install);
      }
    }
  }
  if (installs.size() != 1 || !installs.front()->kind().is_plain_prefix || installs.front()->roots().size() != 1) {
    return nullptr;
  }
  return installs.front();
}

ToolkitDirectory directory_of_install(Install& install) {
  ToolkitDirectory directory;
  directory.path = install.root();
  for (const std::string& libraries : install.directories(package_named("cudart"), FileKind::library)) {
    if (directory.library_directory.empty() && libraries != real_path(install.root())) {
      directory.library_directory = libraries;
      directory.stubs_directory = under(libraries, "stubs");
    }
  }
  return directory;
}

/// Whether nvcc, where it is installed, would miss some of its files or take another runtime than the selected one.
bool works_only_through_tree(Inventory& inventory, const Artifact& nvcc, const Artifact* runtime) {
  if (nvcc.install->kind().is_site_packages) {
    return true;
  }
  if (inventory.machine.cross) {
    return false;
  }
  if (runtime == nullptr) {
    return !install_has(inventory, nvcc.install, {&component_named("cudart"), FileKind::header, nvcc.cuda});
  }
  return runtime->install != nvcc.install && runtime->cuda.agrees_with(nvcc.cuda);
}

} // namespace

std::string trees_directory(const std::string& work_directory) { return under(work_directory, "toolkits"); }

ToolkitTree tree_for(Inventory& inventory, const Resolution& resolution) {
  const std::vector<ResolvedComponent> additions = select_toolkit_additions(inventory, resolution);
  FoundComponents components = resolution.found();
  append(components, found_among(additions));
  return plan_toolkit_tree(components, resolution, inventory.machine.target, inventory.request.one_install,
                           find_glibc_clashes(inventory, components));
}

std::optional<ToolkitDirectory> plan_toolkit_directory(Inventory& inventory, const Resolution& resolution,
                                                       const std::string& work_directory) {
  const FoundComponents components = resolution.found();
  const Artifact* nvcc = resolution.file_of("nvcc");
  ToolkitDirectory directory;
  if (Install* install = install_with_toolkit_shape(components);
      install != nullptr && (work_directory.empty() || find_glibc_clashes(inventory, components).functions.empty())) {
    directory = directory_of_install(*install);
  } else if (components.empty() || work_directory.empty() || inventory.machine.target.windows() ||
             inventory.machine.host.windows()) {
    return std::nullopt;
  } else {
    directory.tree = tree_for(inventory, resolution);
    directory.path = under(trees_directory(work_directory), directory.tree->manifest.identity);
    directory.library_directory = under(directory.path, "lib64");
    directory.stubs_directory = under(directory.path, "lib64/stubs");
  }
  if (nvcc != nullptr) {
    const bool needs_tree = directory.tree && (!directory.tree->note.empty() ||
                                               works_only_through_tree(inventory, *nvcc, resolution.file_of("cudart")));
    directory.compiler = needs_tree ? under(directory.path, "bin/nvcc") : nvcc->file;
  }
  return directory;
}

void link_toolkit_directory(const std::optional<ToolkitDirectory>& directory, const std::string& work_directory) {
  const std::string link = under(work_directory, "toolkit");
  const std::string wanted = directory ? directory->path : "";
  if (link_target(link) == wanted) {
    return;
  }
  if (is_link(link)) {
    remove_file(link);
  }
  // The build does not need it, so a file system without links is no error.
  if (directory) {
    static_cast<void>(make_link(link, wanted));
  }
}

std::optional<Failure> check_toolkit_path(const ToolkitDirectory& directory) {
  std::optional<Failure> failure = check_path(directory.path, PathUse::search_path);
  return failure || directory.compiler.empty() ? failure : check_path(directory.path, PathUse::nvcc);
}

} // namespace cuda_pathfinder::core
