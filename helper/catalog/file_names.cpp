#include "catalog/file_names.hpp"

#include "catalog/cuda_majors.hpp"

namespace cuda_pathfinder::core {
namespace {

/// What follows `.so.` in the SONAMEs that a package has in one CUDA major, newest first.
Strings soname_versions_in(const CudaMajor& major, const Package& package) {
  if (has(major.absent_packages, package.name)) {
    return {};
  }
  for (const SonameVersions& unusual : major.unusual_sonames) {
    if (unusual.package == package.name) {
      return {unusual.versions.begin(), unusual.versions.end()};
    }
  }
  return {std::to_string(major.number)};
}

std::vector<NamePattern> sonames(const Component& component) {
  const std::string name = unversioned_name(component);
  if (component.soname_scheme == SonameScheme::unversioned) {
    return {NamePattern{name}};
  }
  if (component.soname_scheme == SonameScheme::cuda_release) {
    return {NamePattern{name, ".", Placeholder::any_version}};
  }
  Strings versions(component.soname_versions.begin(), component.soname_versions.end());
  if (component.soname_scheme == SonameScheme::per_cuda_major) {
    for (const CudaMajor& major : cuda_majors()) {
      add_all_unique(versions, soname_versions_in(major, *component.package));
    }
  }
  std::vector<NamePattern> names;
  for (const std::string& version : versions) {
    names.push_back({name, ".", version});
  }
  if (component.may_lack_soname_file) {
    names.push_back({name});
  }
  return names;
}

/// Removes the hash that auditwheel puts into the name of a bundled library, as in `libcudart-1a2b3c4d.so.12`.
std::string without_auditwheel_hash(std::string_view name) {
  constexpr std::size_t hash_length = 8;
  const std::size_t end = name.find(".so");
  if (end == std::string_view::npos || end <= hash_length + 1) {
    return std::string(name);
  }
  const std::size_t dash = end - hash_length - 1;
  if (name[dash] != '-' || name.find_first_not_of("0123456789abcdef", dash + 1) != end) {
    return std::string(name);
  }
  return std::string(name.substr(0, dash)).append(name.substr(end));
}

bool is_dll_name(std::string_view name) { return ends_with(lower(name), ".dll"); }

/// The version in a library's file name, as its SONAME would have it. `nvrtc64_130_0.dll` gives 13.
Version soname_version_in(const Component& component, std::string_view file_name) {
  if (is_dll_name(file_name)) {
    const int number = Version::parse(file_name.substr(file_name.find('_') + 1)).major_number();
    const bool includes_minor = number >= 100 && number < 1000;
    return {includes_minor ? number / 10 : number};
  }
  const std::string name = without_auditwheel_hash(file_name);
  const std::string prefix = soname_prefix(component);
  if (!starts_with(name, prefix)) {
    return {};
  }
  return Version::parse(name.substr(prefix.size()));
}

bool is_linux_name_of(const Component& component, std::string_view name) {
  if (!starts_with(name, "lib") || !starts_with(name.substr(3), component.file_stem)) {
    return false;
  }
  const std::string_view rest = name.substr(3 + component.file_stem.size());
  return rest == ".so" || (starts_with(rest, ".so.") && is_version_text(rest.substr(4)));
}

bool is_dll_name_of(const Component& component, std::string_view name) {
  return has_any(component.dll_names, [&](const NamePattern& pattern) { return pattern.matches(name); });
}

} // namespace

std::vector<NamePattern> file_names(const Component& component, const Platform& platform) {
  const std::string_view stem = component.file_stem;
  switch (component.file_kind()) {
  case FileKind::library:
    return platform.windows() ? component.dll_names : sonames(component);
  case FileKind::static_library:
    if (!component.older_file_stem.empty() && !platform.windows()) {
      return {NamePattern{"lib", stem, ".a"}, NamePattern{"lib", component.older_file_stem, ".a"}};
    }
    return {platform.windows() ? NamePattern{stem, ".lib"} : NamePattern{"lib", stem, ".a"}};
  case FileKind::header:
    return {NamePattern{component.header}};
  case FileKind::tool:
    if (platform.windows()) {
      return {NamePattern{stem, ".bat"}, NamePattern{stem, ".exe"}};
    }
    break;
  case FileKind::bitcode:
    break;
  }
  return {NamePattern{stem}};
}

std::vector<NamePattern> library_names(const Component& component, const Platform& platform, const Strings& existing) {
  std::vector<NamePattern> names = file_names(component, platform);
  for (const std::string& name : existing) {
    if (!platform.windows() && is_newer_soname(component, name)) {
      names.push_back({name});
    }
  }
  return names;
}

std::optional<NamePattern> expected_file_name(const Component& component, const Platform& platform,
                                              const Version& cuda) {
  const std::vector<NamePattern> names = file_names(component, platform);
  if (names.empty()) {
    return std::nullopt;
  }
  const NamePattern any_soname{unversioned_name(component), ".", Placeholder::any_version};
  const bool has_soname = component.is_shared_library() && !platform.windows();
  if (!cuda.known()) {
    return has_soname && names.size() > 1 ? any_soname : names.front();
  }
  const CudaMajor& major = nearest_known_major(cuda.major_number());
  if (has(major.absent_packages, component.package->name)) {
    return std::nullopt;
  }
  if (!has_soname || component.soname_scheme != SonameScheme::per_cuda_major) {
    return names.front();
  }
  if (major.number != cuda.major_number()) {
    const bool follows_major = cuda.major_number() > major.number && !has_own_soname_number(component);
    return follows_major ? NamePattern{soname_prefix(component), cuda.first(1).text()} : any_soname;
  }
  return NamePattern{unversioned_name(component), ".", soname_versions_in(major, *component.package).front()};
}

std::vector<CompanionName> companion_names(const Component& component, const Platform& platform, const Version& cuda) {
  std::vector<CompanionName> names = platform.windows() ? component.windows_companions : component.linux_companions;
  for (CompanionName& name : names) {
    name.pattern = name.pattern.with_version(cuda);
  }
  return names;
}

std::string unversioned_name(const Component& component) { return "lib" + std::string(component.file_stem) + ".so"; }

std::string unversioned_name(const std::string& soname) { return soname.substr(0, soname.find(".so")) + ".so"; }

std::string soname_prefix(const Component& component) { return unversioned_name(component) + "."; }

bool is_newer_soname(const Component& component, std::string_view name) {
  if (component.soname_scheme != SonameScheme::per_cuda_major) {
    return false;
  }
  const Version number = soname_version_in(component, name).first(1);
  const Strings newest_known = soname_versions_in(cuda_majors().front(), *component.package);
  return !newest_known.empty() && Version::parse(newest_known.front()) < number &&
         number.major_number() <= highest_plausible_major && name == soname_prefix(component) + number.text();
}

bool has_own_soname_number(const Component& component) {
  return component.soname_scheme == SonameScheme::per_cuda_major &&
         soname_versions_in(cuda_majors().front(), *component.package) != Strings{std::to_string(newest_known_major())};
}

const Component* library_with_file_name(std::string_view file_name, const Platform& platform) {
  const std::string name = without_auditwheel_hash(file_name);
  for (const Component& component : catalog()) {
    if (!component.is_shared_library() || component.other_vendors_use_file_name) {
      continue;
    }
    if (platform.windows() ? is_dll_name_of(component, name) : is_linux_name_of(component, name)) {
      return &component;
    }
  }
  return nullptr;
}

Version major_in_file_name(const Component& component, std::string_view file_name) {
  if (component.soname_scheme != SonameScheme::per_cuda_major) {
    return {};
  }
  const Version in_name = soname_version_in(component, file_name);
  const int number = in_name.major_number();
  if (number > newest_known_major() && number <= highest_plausible_major && !has_own_soname_number(component)) {
    return {number};
  }
  std::vector<int> majors;
  for (const CudaMajor& major : cuda_majors()) {
    for (const std::string& text : soname_versions_in(major, *component.package)) {
      // A file's name may go on after its SONAME, as in libcudart.so.13.0.96. A DLL's has only the first number.
      const Version soname = is_dll_name(file_name) ? Version::parse(text).first(1) : Version::parse(text);
      if (in_name.first(soname.size()) == soname) {
        add_unique(majors, major.number);
      }
    }
  }
  if (majors.size() != 1) {
    return {};
  }
  return {majors.front()};
}

bool is_name_of_one_release(const Component& component, std::string_view file_name) {
  if (component.soname_scheme == SonameScheme::cuda_release) {
    return true;
  }
  // CUPTI's DLL is named after a year and an update, and its SONAME had the minor in CUDA 11.
  if (is_dll_name(file_name)) {
    return Version::parse(file_name.substr(file_name.find('_') + 1)).has_minor();
  }
  return component.package->name == "cupti" && soname_version_in(component, file_name).has_minor();
}

} // namespace cuda_pathfinder::core
