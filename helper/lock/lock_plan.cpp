#include "lock/lock_plan.hpp"

#include "catalog/catalog.hpp"
#include "catalog/cuda_majors.hpp"
#include "fetch/lock_rules.hpp"
#include "installs/availability.hpp"
#include "installs/wheel_names.hpp"
#include "installs/wheel_records.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The one that is named like the package, or else the first. Null if the package's wheel has none.
const Component* main_component_of(const Package& package, const Version& release, const Platform& platform) {
  const Component* main = nullptr;
  for (const Component& component : catalog()) {
    const FileKind kind = component.kind == ComponentKind::driver ? FileKind::header : component.file_kind();
    if (component.package == &package && is_in_a_wheel({&component, kind, release}, platform) &&
        (main == nullptr || component.name == package.name)) {
      main = &component;
    }
  }
  return main;
}

} // namespace

std::vector<RequestedComponent> components_of(const LockedPackages& packages, const Platform& platform) {
  Version release = release_of(packages);
  release.refine({newest_known_major()});
  std::vector<RequestedComponent> components;
  for (const Package& package : all_packages()) {
    // The names may be of several majors, if the file needs the update for that reason.
    const PinnedWheel* wheel = nullptr;
    for (const CudaMajor& major : cuda_majors()) {
      wheel = wheel != nullptr ? wheel : packages.wheel(wheel_name(package, major.number));
    }
    const Component* component = wheel != nullptr ? main_component_of(package, release, platform) : nullptr;
    // A static library that merely came along in another package's wheel is not asked for.
    if (component != nullptr &&
        (component->kind != ComponentKind::static_library || package_in_wheel(wheel->name) == &package)) {
      components.push_back(RequestedComponent::named(*component, /*required=*/true, Fetching::always));
      components.back().headers_only = component->kind == ComponentKind::driver;
    }
  }
  if (has_any(packages.conda, [](const PinnedWheel& package) { return is_part_of_conda_nvcc(package.name); })) {
    components.push_back(RequestedComponent::named(component_named("nvcc"), /*required=*/true, Fetching::always));
  }
  return components;
}

std::vector<CondaPackages> conda_compilers_in(const LockedPackages& packages, const Platform& host) {
  std::vector<CondaPackages> compilers;
  for (const PinnedWheel& package : packages.conda) {
    const Version version = Version::parse(package.version);
    for (const CondaPackages& compiler : {nvcc_packages(version, host), gcc_packages(version.major_number(), host)}) {
      if (normal_project_name(compiler.packages.front()) == package.name) {
        compilers.push_back(compiler);
      }
    }
  }
  return compilers;
}

ReleaseRange range_of_update(const LockedPackages& packages, const ReleaseRange& required) {
  const Version release = release_of(packages);
  const ReleaseRange range =
      required.is_unlimited() ? ReleaseRange::parse(release.first(1).text()).value_or(required) : required;
  return release.has_minor() && range.admits(release) ? range.starting_at(release) : range;
}

LockedPackages merged_lock(const LockedPackages& old, const LockedPackages& fetched, bool replaces) {
  LockedPackages result = fetched;
  for (const PinnedWheel& wheel : old.wheels) {
    PinnedWheel* same =
        first_where(result.wheels, [&](const PinnedWheel& each) { return each.text() == wheel.text(); });
    if (same != nullptr) {
      same->add_hashes(wheel.hashes);
    } else if (!replaces) {
      result.wheels.push_back(wheel);
    }
  }
  append(result.conda, all_where(old.conda, [&](const PinnedWheel& package) {
           return !replaces || !is_part_of_conda_nvcc(package.name);
         }));
  return result;
}

Strings lock_changes(const LockedPackages& before, const LockedPackages& after) {
  const auto by_text = [](const LockedPackages& packages) {
    std::map<std::string, Strings> hashes;
    for (const std::vector<PinnedWheel>* list : {&packages.wheels, &packages.conda}) {
      for (const PinnedWheel& package : *list) {
        hashes[package.text()] = package.hashes;
      }
    }
    return hashes;
  };
  const std::map<std::string, Strings> old = by_text(before);
  const std::map<std::string, Strings> now = by_text(after);
  Strings changes;
  for (const auto& [text, hashes] : old) {
    if (now.count(text) == 0) {
      changes.push_back("Removed " + text);
    }
  }
  for (const auto& [text, hashes] : now) {
    if (old.count(text) == 0) {
      changes.push_back("Added " + text);
    } else if (old.at(text) != hashes) {
      changes.push_back("Added a hash of " + text);
    }
  }
  return changes;
}

} // namespace cuda_pathfinder::core
