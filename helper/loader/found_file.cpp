#include "loader/found_file.hpp"

#include "installs/bundle_record.hpp"
#include "installs/file_release.hpp"
#include "installs/header_version.hpp"
#include "installs/layout.hpp"
#include "installs/toolkit_manifest.hpp"

#include <cstring>

namespace cuda_pathfinder::run_time {
namespace {

constexpr std::size_t loader_record_size_limit = 4U << 20U;
Version major_told_by_name(const ComponentRow& component, const std::string& file_name) {
  for (const NameOfMajor& name : component.names_of_majors) {
    if (starts_with(lower(file_name), lower(name.start.c_str()))) {
      return {name.cuda_major};
    }
  }
  return {};
}

/// The version in the name of a package manager's record, which starts with `<package>-`.
Version version_of_record(const std::string& record, std::string_view package) {
  return Version::parse(name_of(record).substr(package.size() + 1));
}

Version version_in_conda(const std::string& prefix, const std::string& package) {
  const NamePattern name{package, "-", Placeholder::any_version, "-", Placeholder::any_text, ".json"};
  const Strings records = list_matching(under(prefix, "conda-meta"), name);
  return records.empty() ? Version() : version_of_record(records.front(), package);
}

Strings records_of_wheel(const std::string& site, const WheelRow& wheel) {
  return list_matching(site, {replace_all(wheel.project.c_str(), "-", "_"), "-", Placeholder::any_text, ".dist-info"});
}

/// Whether a wheel's RECORD lists a file at the size that it has.
bool wheel_lists_file(const std::string& record, const std::string& site, const std::string& file) {
  auto sizes = sizes_in_record(read_start(under(record, "RECORD"), loader_record_size_limit));
  return sizes[file.substr(std::min(file.size(), site.size() + 1))] == std::to_string(Bytes::of_file(file).size());
}

Version version_in_headers(const PackageRow& package, const Strings& directories) {
  VersionHeader header{package.version_header.c_str(), {}, package.version_encoding};
  for (const Text& macro : package.version_macros) {
    header.macros.emplace_back(macro.c_str());
  }
  Version version;
  for (const std::string& directory : directories) {
    version.refine(header_version(header, directory));
  }
  return version;
}

void learn_version(FoundFile& file, const Version& version) {
  core::learn_version(file.component->package().versioning, version, file.version, file.cuda);
}

/// Wheels of two majors can share a directory, and `pip --target` leaves old records behind.
void learn_from_wheels(FoundFile& file) {
  const std::string& site = file.install.root;
  Version major;
  Version version;
  for (const WheelRow& wheel : file.component->package().wheels) {
    const bool may_hold_file = has_any(wheel.directories, [&](const Text& directory) {
      return is_within(file.path, real_path(under(site, directory.c_str())));
    });
    if (!may_hold_file || !file.cuda.agrees_with({wheel.cuda_major})) {
      continue;
    }
    for (const std::string& record : records_of_wheel(site, wheel)) {
      if (!version.known() || wheel_lists_file(record, site, file.path)) {
        major = {wheel.cuda_major};
        version = version_of_record(record, wheel.project.c_str());
      }
    }
  }
  file.cuda.refine(major);
  learn_version(file, version);
}

void learn_from_install(const Machine& machine, FoundFile& file, FileKind file_kind) {
  const PackageRow& package = file.component->package();
  const Location& install = file.install;
  if (install.kind == Location::Kind::wheels) {
    learn_from_wheels(file);
  } else if (install.kind == Location::Kind::conda) {
    const char* name =
        file_kind == FileKind::header ? package.conda_development.c_str() : package.conda_runtime.c_str();
    learn_version(file, version_in_conda(install.root, name));
  } else if (package.in_toolkit()) {
    const std::string manifest = read_start(under(install.root, "version.json"), loader_record_size_limit);
    learn_version(file, version_in_manifest(manifest, replace_all(package.conda_runtime.c_str(), "-", "_")));
  }
  if (!file.version.has_minor()) {
    learn_version(file, version_in_headers(package, directories_in(machine, install, package, FileKind::header,
                                                                   file.cuda.major_number())));
  }
  if (package.in_toolkit() && !file.cuda.has_minor()) {
    file.cuda.refine(release_of_install(machine, install, file.cuda.major_number()));
  } else if (!file.cuda.known() && !is_system_prefix(install.root)) {
    file.cuda = release_of_install(machine, install, Version::unknown).first(1);
  }
}

/// As in NVRTC's `libnvrtc-builtins.so.12.9`. Unknown if there are several.
Version release_told_by_companion(const FoundFile& library) {
  std::vector<Version> releases;
  for (const CompanionRow& companion : library.component->companions) {
    if (companion.cuda_major == library.cuda.major_number() && companion.name.middle == FileName::Middle::any_version) {
      for (const std::string& file : files_beside(library.path, pattern_of(companion.name))) {
        const Version minor = Version::parse(name_of(file).substr(std::strlen(companion.name.start.c_str())));
        add_unique(releases, {companion.cuda_major, minor.major_number()});
      }
    }
  }
  return releases.size() == 1 ? releases.front() : Version();
}

/// The major in a directory such as `lib/12`, or in a name such as `cudnn-linux-x86_64-9.1.0_cuda12-archive`.
Version major_told_by_directory(const FoundFile& file) {
  for (const WheelRow& wheel : file.component->package().wheels) {
    const std::string number = std::to_string(wheel.cuda_major);
    if (name_of(parent_of(file.path)) == number) {
      return {wheel.cuda_major};
    }
  }
  return major_in_name(name_of(file.install.root));
}

} // namespace

bool FoundFile::is_stub() const { return is_among_stubs(path); }

bool FoundFile::is_too_old() const {
  return component->kind == ComponentKind::library &&
         cuda.has_same_major_as(Version::parse(table.built_release.c_str())) &&
         is_older_than_headers(version, Version::parse(component->package().version_of_headers.c_str()));
}

std::string FoundFile::label() const {
  return source == SourceKind::product_variable ? component->package().root_variable.c_str() : label_of(source);
}

Version release_of_install(const Machine& machine, const Location& install, int cuda_major) {
  const PackageRow& runtime = find_row("cudart")->package();
  if (install.kind == Location::Kind::conda) {
    return version_in_conda(install.root, "cuda-version").release();
  }
  Version release =
      version_in_manifest(read_start(under(install.root, "version.json"), loader_record_size_limit), "cuda").release();
  release.refine(version_in_headers(runtime, directories_in(machine, install, runtime, FileKind::header, cuda_major)));
  return release;
}

const ComponentRow* library_named(const std::string& file_name) {
  return first_where(table.components, [&](const ComponentRow& component) {
    return component.file_kind == FileKind::library && !component.other_vendors_use_file_name &&
           has_any(component.file_names, [&](const FileName& name) { return pattern_of(name).matches(file_name); });
  });
}

FoundFile examine_file(const Machine& machine, const ComponentRow& component, FileKind file_kind,
                       const std::string& path, const Location& install) {
  FoundFile file{&component, path, install, install.source};
  if (install.kind == Location::Kind::dynamic_linker || install.only_file != nullptr) {
    file.install = location_of(machine, path);
  }
  if (file_kind == FileKind::library) {
    file.binary = read_binary(path);
    file.cuda = major_told_by_name(component, file.binary.soname_or(name_of(path)));
    learn_version(file, version_in_library_name(name_of(real_path(path))));
    for (const std::string& name : file.binary.needed) {
      if (const ComponentRow* needed = file.cuda.known() ? nullptr : library_named(name)) {
        file.cuda = major_told_by_name(*needed, name);
      }
    }
  }
  if (component.package().versioning == Versioning::per_cuda_major) {
    file.cuda.refine(major_told_by_directory(file));
  }
  const bool has_changed = file_kind == FileKind::library && has_changed_in_bundle(path);
  if (!has_changed) {
    learn_from_install(machine, file, file_kind);
    if (file_kind == FileKind::library && !file.version.has_minor()) {
      learn_version(file, release_told_by_companion(file));
    }
  }
  if ((has_changed || !file.cuda.known()) && file_kind == FileKind::library && !component.release_banner.empty()) {
    file.cuda.refine(release_after_banner(path, component.release_banner.c_str()).release());
  }
  if (component.package().versioning == Versioning::cuda_release) {
    file.version.refine(file.cuda);
  }
  // One driver serves every release.
  if (component.package().versioning == Versioning::independent ||
      (component.kind == ComponentKind::driver && file_kind == FileKind::library)) {
    file.cuda = {};
  }
  return file;
}

} // namespace cuda_pathfinder::run_time
