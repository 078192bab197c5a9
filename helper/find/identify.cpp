#include "find/identify.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/file_names.hpp"
#include "installs/bundle_record.hpp"
#include "installs/file_release.hpp"
#include "installs/header_version.hpp"
#include "installs/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

bool is_numbered_like_cuda(const Artifact& artifact) {
  return artifact.component->package->versioning == Versioning::cuda_release;
}

void learn_version(Artifact& artifact, const Version& version) {
  core::learn_version(artifact.component->package->versioning, version, artifact.version, artifact.cuda);
}

/// The major in the name of the nearest directory around a file that has one. A directory above the file's install
/// counts only if it is also named after the package, since `my-app-cuda13/third_party` may hold a cuDNN for any CUDA.
Version major_in_directory_name(const Artifact& artifact) {
  const Strings& roots = artifact.install->roots();
  const std::string own_directory = real_path(artifact.directory());
  if (Version major = major_of_directory(own_directory); major.known() && !has(roots, own_directory)) {
    return major;
  }
  // As in include/nvshmem_12.
  if (const std::optional<NamePattern>& pattern = artifact.component->package->versioned_include_subdirectory;
      pattern && pattern->matches(name_of(own_directory))) {
    return Version::parse(name_of(own_directory).substr(pattern->start().size())).first(1);
  }
  for (const std::string& directory : directory_and_ancestors(parent_of(artifact.file))) {
    const std::string name = name_of(directory);
    const bool is_in_install = has_any(roots, [&](const std::string& root) { return is_within(directory, root); });
    if (is_in_install || contains(lower(name), artifact.component->package->name)) {
      if (Version major = major_in_name(name); major.known()) {
        return major;
      }
    }
  }
  return {};
}

/// The release in the name of a companion, as in NVRTC's `libnvrtc-builtins.so.12.9`. Unknown if there are several.
Version release_in_companion_name(const Artifact& library, const Platform& target) {
  if (!library.cuda.known()) {
    return {};
  }
  std::vector<int> minors;
  for (const CompanionName& name : companion_names(*library.component, target, library.cuda.first(1))) {
    if (name.pattern.has_placeholder(Placeholder::minor_number)) {
      for (const std::string& file : files_beside(library.file, name.pattern)) {
        add_unique(minors, Version::parse(name_of(file).substr(name.pattern.start().size())).major_number());
      }
    }
  }
  if (minors.size() != 1) {
    return {};
  }
  return {library.cuda.major_number(), minors.front()};
}

/// A library with a SONAME number of its own, such as libcusolver.so.12, may keep the name that it has in the newest
/// known major in a later one.
bool may_outlast_major(const Component& component, const Version& major_in_name) {
  return major_in_name.major_number() == newest_known_major() && has_own_soname_number(component);
}

/// The major that the name of one of a library's DT_NEEDED entries tells.
Version major_of_needed_libraries(const Binary& binary, const Platform& target) {
  for (const std::string& name : binary.needed) {
    if (const Component* needed = library_with_file_name(name, target)) {
      Version major = major_in_file_name(*needed, name);
      if (major.known() && !may_outlast_major(*needed, major)) {
        return major;
      }
    }
  }
  return {};
}

/// The version that the package's headers in a library's install state.
Version version_of_own_headers(const Artifact& library) {
  const Package& package = *library.component->package;
  for (const std::string& directory : library.install->directories(package, FileKind::header)) {
    Version version = header_version(package.version_header, directory);
    if (version.known() && (!is_numbered_like_cuda(library) || version.agrees_with(library.cuda))) {
      return version;
    }
  }
  return {};
}

/// The major that a library's name tells. If the name may also be that of a later major, the libraries that it needs
/// decide, and then its install.
Version major_in_library_name(const Artifact& library, const Platform& target) {
  const Component& component = *library.component;
  Version in_name = major_in_file_name(component, name_of(library.file));
  if (!may_outlast_major(component, in_name)) {
    return in_name;
  }
  if (const Version needed = major_of_needed_libraries(*library.binary, target); needed.known()) {
    return std::max(in_name, needed);
  }
  Version of_install = library.install->record(*component.package, FileKind::library, library.file, {}).cuda;
  of_install.refine(library.install->release());
  return std::max(in_name, of_install.first(1));
}

void learn_from_name_or_macros(Artifact& artifact, const Platform& target) {
  if (artifact.file_kind == FileKind::library) {
    artifact.cuda = major_in_library_name(artifact, target);
    const std::string file = is_link(artifact.file) ? real_path(artifact.file) : artifact.file;
    learn_version(artifact, version_in_library_name(name_of(file)));
  } else if (artifact.file_kind == FileKind::header) {
    learn_version(artifact, header_version(artifact.component->package->version_header, artifact.directory()));
    if (!artifact.version.known()) {
      learn_version(artifact, header_version(artifact.component->own_version_header, artifact.directory()));
    }
  }
}

void learn_from_library_content(Artifact& library, const Platform& target, bool trusts_neighbours) {
  if (!library.cuda.known()) {
    library.cuda = major_of_needed_libraries(*library.binary, target);
  }
  if (library.version.has_minor()) {
    return;
  }
  if (trusts_neighbours) {
    learn_version(library, release_in_companion_name(library, target));
  }
  if (const std::string_view symbol = library.component->versioned_symbol; !symbol.empty()) {
    learn_version(library, newest_symbol_release(library.file, *library.binary, symbol));
  }
}

void learn_from_surroundings(Artifact& artifact) {
  const bool is_linked = artifact.file_kind == FileKind::library || artifact.file_kind == FileKind::static_library;
  if (is_linked && !artifact.version.has_minor()) {
    learn_version(artifact, version_of_own_headers(artifact));
  }
  if (artifact.component->package->in_toolkit() && !artifact.cuda.has_minor()) {
    artifact.cuda.refine(artifact.install->release());
  }
  if (!artifact.cuda.known()) {
    artifact.cuda = major_in_directory_name(artifact);
  }
  // A cuDNN that was copied into a toolkit is meant for that toolkit. But /usr holds whatever was installed there.
  if (!artifact.cuda.known() && !is_system_prefix(artifact.install->root())) {
    artifact.cuda = artifact.install->release().first(1);
  }
}

/// This reads the whole file, so it comes last.
void learn_from_banner(Artifact& library) {
  const std::string_view banner = library.component->release_banner;
  const std::size_t parts_wanted = is_numbered_like_cuda(library) ? 2 : 1;
  if (!banner.empty() && library.cuda.size() < parts_wanted) {
    library.cuda.refine(release_after_banner(library.file, banner).first(parts_wanted));
  }
}

} // namespace

void identify_release(Artifact& artifact, const Platform& target) {
  const Package& package = *artifact.component->package;
  // What the file itself says comes before its record, which can be stale.
  learn_from_name_or_macros(artifact, target);
  const PackageRecord record = artifact.install->record(package, artifact.file_kind, artifact.file, artifact.cuda);
  artifact.record_file = record.file;
  if (package.versioning == Versioning::independent) {
    artifact.version.refine(record.version);
    return;
  }
  artifact.cuda.refine(record.cuda);
  learn_version(artifact, record.version);
  const bool trusts_neighbours = artifact.file_kind != FileKind::library || !has_changed_in_bundle(artifact.file);
  if (artifact.file_kind == FileKind::library) {
    learn_from_library_content(artifact, target, trusts_neighbours);
  }

  artifact.version_is_guessed = !artifact.version.has_minor();
  if (trusts_neighbours) {
    learn_from_surroundings(artifact);
  }
  if (artifact.file_kind == FileKind::library) {
    learn_from_banner(artifact);
    // With nothing else to go by, a SONAME that none of the known majors has must belong to a later one.
    if (!artifact.cuda.known() && is_newer_soname(*artifact.component, name_of(artifact.file))) {
      artifact.cuda = {newest_known_major() + 1};
    }
  }
}

} // namespace cuda_pathfinder::core
