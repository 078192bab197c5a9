#include "loader/locations.hpp"

#include "base/files.hpp"
#include "dynamic_linker/ld_cache.hpp"
#include "find/python_sites.hpp"
#include "installs/hpc_sdk.hpp"
#include "installs/layout.hpp"
#include "installs/tree_manifest.hpp"
#include "platform/process.hpp"

namespace cuda_pathfinder::run_time {
namespace {

/// The site-packages directory that a directory is, or whose wheels it is part of; empty if there is none.
std::string site_holding(const std::string& directory) {
  if (holds_wheels(directory)) {
    return directory;
  }
  for (const std::string& above : directory_and_ancestors(directory)) {
    for (const Text& name : table.top_level_directories) {
      if (name_of(above) == name.c_str() && holds_wheels(parent_of(above))) {
        return parent_of(above);
      }
    }
  }
  return {};
}

Location location_around(const Machine& machine, const std::string& directory, SourceKind source) {
  if (const std::string site = site_holding(directory); !site.empty()) {
    return {Location::Kind::wheels, site, source};
  }
  const std::string root = is_conda_prefix(directory) ? directory : root_of_layout(directory, machine.target);
  return {is_conda_prefix(root) ? Location::Kind::conda : Location::Kind::toolkit, root, source};
}

/// The directories that may hold a package's `lib`, `include` and `bin`.
Strings prefixes_in(const Machine& machine, const Location& location, const PackageRow& package, FileKind file_kind,
                    int cuda_major) {
  Strings prefixes;
  if (location.kind == Location::Kind::wheels) {
    for (const WheelRow& wheel : package.wheels) {
      for (const Text& directory : wheel.directories) {
        if (wheel.cuda_major == cuda_major) {
          prefixes.push_back(under(location.root, directory.c_str()));
        }
      }
    }
    return prefixes;
  }
  const bool is_conda_on_windows = location.kind == Location::Kind::conda && machine.target.windows();
  const std::string root = is_conda_on_windows ? under(location.root, "Library") : location.root;
  for (const Text& subdirectory : package.subdirectories) {
    prefixes.push_back(under(root, subdirectory.c_str()));
  }
  for (const std::string& target : target_directories(machine)) {
    if (file_kind != FileKind::tool && file_kind != FileKind::bitcode) {
      prefixes.push_back(under(root, target));
    }
  }
  prefixes.push_back(root);
  return prefixes;
}

void add_directory(Strings& directories, const std::string& directory) {
  if (is_directory(directory)) {
    add_unique(directories, real_path(directory));
  }
}

/// A product may have `lib/12` in an archive, `lib/libcutensor/12` in a .deb, or `bin/13.0/x64` on Windows.
void add_directories_of_major(Strings& directories, const std::string& usual, const PackageRow& package, int major) {
  const std::string number = std::to_string(major);
  add_directory(directories, under(under(usual, package.per_major_parent.c_str()), number));
  add_directory(directories, under(usual, number));
  add_directory(directories, under(usual, package.per_major_parent.c_str() + ("_" + number)));
  for (const std::string& release : list_matching(usual, {number, ".", Placeholder::any_version})) {
    add_directory(directories, under(release, "x64"));
    add_directory(directories, release);
  }
}

} // namespace

bool holds_wheels(const std::string& directory) {
  const auto exists = [&](const Text& name) { return is_directory(under(directory, name.c_str())); };
  return has_any(table.top_level_directories, exists) && looks_like_site(directory);
}

void add_locations_at(Locations& locations, const Machine& machine, const std::string& directory, SourceKind source) {
  if (!is_directory(directory)) {
    return;
  }
  if (is_file(under(directory, "pyvenv.cfg"))) {
    for (const std::string& site : sites_of_venv(machine, directory, holds_wheels)) {
      locations.push_back({Location::Kind::wheels, site, source});
    }
  }
  const Location location = location_around(machine, real_path(directory), source);
  Strings roots;
  if (const std::optional<TreeManifest> tree = TreeManifest::read(location.root)) {
    roots = tree->install_roots;
  }
  for (const Strings& toolkit : hpc_sdk_toolkits(location.root)) {
    append(roots, toolkit);
  }
  for (const std::string& root : roots) {
    locations.push_back(location_around(machine, root, source));
  }
  locations.push_back(location);
}

Location location_of(const Machine& machine, const std::string& file) {
  Location around_link = location_around(machine, parent_of(file), SourceKind::not_searched);
  if (around_link.kind != Location::Kind::toolkit || !is_link(file)) {
    return around_link;
  }
  return location_around(machine, parent_of(real_path(file)), SourceKind::not_searched);
}

Strings directories_in(const Machine& machine, const Location& location, const PackageRow& package, FileKind file_kind,
                       int cuda_major) {
  Strings directories;
  for (const std::string& prefix : prefixes_in(machine, location, package, file_kind, cuda_major)) {
    for (const Text& own : package.include_directories) {
      if (file_kind == FileKind::header) {
        add_directory(directories, under(prefix, own.c_str()));
      }
    }
    for (const std::string& usual : usual_directories(machine, file_kind)) {
      if (package.versioning == Versioning::per_cuda_major && location.kind == Location::Kind::toolkit) {
        add_directories_of_major(directories, under(prefix, usual), package, cuda_major);
      }
      add_directory(directories, under(prefix, usual));
    }
  }
  return directories;
}

Strings files_of_dynamic_linker(const Machine& machine, const NamePattern& name) {
  Strings files;
  if (machine.target.windows()) {
    Strings directories{parent_of(running_program()), under(machine.path_variable("SystemRoot"), "System32")};
    append(directories, machine.path_list("PATH"));
    for (const std::string& directory : directories) {
      append(files, list_matching(directory, name));
    }
    return files;
  }
  const std::string library_path = machine.variable("LD_LIBRARY_PATH");
  for (const std::string& directory : library_path.empty() ? Strings() : split_keeping_empty(library_path, ":;")) {
    files.push_back(under(machine.absolute(directory.empty() ? "." : directory), name.start()));
  }
  const LdCache cache(read_start("/etc/ld.so.cache", LdCache::size_limit));
  for (const LdCache::Entry& entry : cache.find(name.start(), machine.target.arch)) {
    if (!entry.needs_capability) {
      files.push_back(entry.path);
    }
  }
  for (const std::string& directory : Strings{"/usr/lib/" + machine.target.multiarch(), "/usr/lib64", "/usr/lib"}) {
    files.push_back(under(directory, name.start()));
  }
  return files;
}

} // namespace cuda_pathfinder::run_time
