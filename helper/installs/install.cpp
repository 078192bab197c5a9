#include "installs/install.hpp"

#include "catalog/cuda_majors.hpp"
#include "installs/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Where a package keeps its headers below a prefix, if that is not one of the usual directories.
Strings own_include_directories(const Package& package, const std::string& prefix) {
  Strings directories =
      texts_of(package.include_directories, [&](const std::string_view relative) { return under(prefix, relative); });
  if (package.versioned_include_subdirectory) {
    append(directories, list_matching(under(prefix, "include"), *package.versioned_include_subdirectory));
  }
  return directories;
}

/// The directories for single CUDA releases below one of the usual ones, newest first: `lib/12` in an archive,
/// `lib/libcutensor/12` in a .deb, or `bin/13.0/x64` from an installer for Windows.
Strings per_major_directories(const Package& package, const std::string& directory) {
  Strings found;
  // A system directory is slow to list, and has these only below the package's own parent.
  if (!is_system_prefix(parent_of(directory)) && !is_system_prefix(parent_of(parent_of(directory)))) {
    found = list_matching(directory, {Placeholder::any_version});
  }
  if (!package.per_major_parent.empty()) {
    append(found, list_matching(under(directory, package.per_major_parent), {Placeholder::any_version}));
  }
  Strings result;
  for (const std::string& each : found) {
    if (major_of_directory(each).known()) {
      append(result, {under(each, "x64"), each});
    }
  }
  return result;
}

} // namespace

Version major_of_directory(const std::string& directory) {
  const std::string name = name_of(name_of(directory) == "x64" ? parent_of(directory) : directory);
  const Version version = Version::parse(name);
  const int major = version.major_number();
  if (version.text() != name || version.size() > 2 || major < cuda_majors().back().number ||
      major > highest_plausible_major) {
    return {};
  }
  return {major};
}

Strings Install::toolkit_prefixes(const std::string& root, const Package& package, FileKind file_kind) {
  Strings own_subdirectories =
      texts_of(package.subdirectories, [&](const std::string_view subdirectory) { return under(root, subdirectory); });
  // Tools and bitcode are used on the build machine, so they never come from a directory for the target.
  const bool is_for_target = file_kind != FileKind::tool && file_kind != FileKind::bitcode;
  Strings for_target;
  if (is_for_target && !machine_.target.windows()) {
    for (const std::string& name : target_directories(machine_)) {
      if (!real_directory(under(root, name)).empty()) {
        for_target.push_back(under(root, name));
        break;
      }
    }
  }

  Strings result;
  if (is_for_target && machine_.target != machine_.host && !real_directory(under(root, "targets")).empty()) {
    // In a toolkit that has `targets`, everything outside it is meant for the build machine.
    if (for_target.empty()) {
      return {};
    }
    result = for_target;
  }
  add_all_unique(result, own_subdirectories);
  add_all_unique(result, for_target);
  result.push_back(root);
  return result;
}

const std::string& Install::real_directory(const std::string& path) {
  const auto [entry, is_new] = real_directories_.try_emplace(path);
  if (is_new) {
    const FileType type = file_type(path);
    if (type == FileType::directory) {
      entry->second = real_path(path);
    } else if (type == FileType::loop) {
      add_unique(unreadable_directories_, path);
    } else if (type == FileType::denied) {
      add_unique(unreadable_directories_, parent_of(path));
    }
  }
  return entry->second;
}

// Most packages of an install share their prefix, so this is worked out once for each.
const Strings& Install::directories_below(const std::string& prefix, FileKind file_kind) {
  const auto [entry, is_new] = directories_by_prefix_.try_emplace({prefix, file_kind});
  if (is_new) {
    for (const std::string& relative : usual_directories(machine_, file_kind)) {
      if (const std::string& real = real_directory(under(prefix, relative)); !real.empty()) {
        add_unique(entry->second, real);
      }
    }
  }
  return entry->second;
}

const Strings& Install::directories(const Package& package, FileKind file_kind) {
  const auto [entry, is_new] = directories_by_package_.try_emplace({&package, file_kind});
  Strings& found = entry->second;
  if (!is_new) {
    return found;
  }
  for (const std::string& prefix : prefixes(package, file_kind)) {
    if (real_directory(prefix).empty()) {
      continue;
    }
    if (file_kind == FileKind::header) {
      for (const std::string& directory : own_include_directories(package, prefix)) {
        if (const std::string& real = real_directory(directory); !real.empty()) {
          add_unique(found, real);
        }
      }
    }
    add_all_unique(found, directories_below(prefix, file_kind));
    if (package.versioning != Versioning::per_cuda_major || !kind().is_plain_prefix) {
      continue;
    }
    for (const std::string& usual : directories_below(prefix, file_kind)) {
      for (const std::string& directory :
           usual == real_directory(prefix) ? Strings() : per_major_directories(package, usual)) {
        if (const std::string& real = real_directory(directory); !real.empty()) {
          add_unique(found, real);
        }
      }
    }
  }
  return found;
}

} // namespace cuda_pathfinder::core
