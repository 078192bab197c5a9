#include "lock/platform_hashes.hpp"

#include "catalog/catalog.hpp"
#include "fetch/lock_rules.hpp"
#include "installs/availability.hpp"
#include "installs/wheel_names.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::array<Platform, 3> platforms_with_wheels{
    {{Os::gnu_linux, Arch::x86_64}, {Os::gnu_linux, Arch::aarch64}, {Os::windows, Arch::x86_64}}};

bool has_file_for(const Platform& platform, const PinnedWheel& wheel) {
  return has_any(catalog(), [&, package = package_in_wheel(wheel.name)](const Component& component) {
    return component.package == package &&
           is_in_a_wheel({&component, component.file_kind(), release_stated_by(wheel)}, platform);
  });
}

/// The `cuda-toolkit` wheel is one file for all platforms.
bool is_new_with_one_hash(const PinnedWheel& wheel, const LockedPackages& old) {
  const PinnedWheel* before = old.wheel(wheel.name);
  return wheel.name != toolkit_metapackage && wheel.hashes.size() == 1 &&
         (before == nullptr || before->version != wheel.version);
}

/// Those for which the index has a file with a hash of the lock file. It is asked for one wheel, if possible a small
/// one.
std::vector<Platform> platforms_served_by(const LockedPackages& packages, WheelSource& source) {
  const PinnedWheel* probe = packages.wheel(wheel_name(package_named("cudart"), release_of(packages).major_number()));
  for (const PinnedWheel& wheel : packages.wheels) {
    probe = probe == nullptr || wheel.hashes.size() > probe->hashes.size() ? &wheel : probe;
  }
  if (probe == nullptr || probe->hashes.size() < 2) {
    return {};
  }
  return all_where(std::vector(platforms_with_wheels.begin(), platforms_with_wheels.end()),
                   [&](const Platform& platform) {
                     try {
                       return source.get(probe->requirement(), platform).has_value();
                     } catch (const FetchError&) {
                       return false;
                     }
                   });
}

} // namespace

void add_hashes_of_platform(const Platform& platform, std::vector<PinnedWheel>& wheels, WheelSource& source) {
  const auto any_file_of = [](const PinnedWheel& wheel) {
    return PinnedWheel{wheel.name, wheel.version}.requirement();
  };
  std::vector<WheelRequirement> requirements;
  for (const PinnedWheel& wheel : wheels) {
    if (wheel.name == toolkit_metapackage || has_file_for(platform, wheel)) {
      requirements.push_back(any_file_of(wheel));
    }
  }
  source.get_together(requirements, platform);
  for (const WheelRequirement& requirement : requirements) {
    first_where(wheels, [&](const PinnedWheel& wheel) {
      return wheel.name == requirement.name;
    })->add_hashes(source.get(requirement, platform).value().own_hashes);
  }
}

void add_hashes_that_index_tells(const LockedPackages& old, LockedPackages& packages, WheelSource& source) {
  const std::vector<PinnedWheel> in_doubt =
      all_where(packages.wheels, [&](const PinnedWheel& wheel) { return is_new_with_one_hash(wheel, old); });
  for (const PinnedWheel& told : source.with_hashes_from_index(in_doubt)) {
    first_where(packages.wheels, [&](const PinnedWheel& wheel) {
      return wheel.name == told.name;
    })->add_hashes(told.hashes);
  }
}

Strings keep_platforms(const LockedPackages& old, LockedPackages& packages, WheelSource& source) {
  std::vector<PinnedWheel> of_one_platform =
      all_where(packages.wheels, [&](const PinnedWheel& wheel) { return is_new_with_one_hash(wheel, old); });
  for (const Platform& platform :
       of_one_platform.empty() ? std::vector<Platform>() : platforms_served_by(old, source)) {
    add_hashes_of_platform(platform, of_one_platform, source);
  }
  Strings with_fewer;
  for (PinnedWheel& wheel : packages.wheels) {
    if (const PinnedWheel* more =
            first_where(of_one_platform, [&](const PinnedWheel& each) { return each.name == wheel.name; })) {
      wheel = *more;
    }
    if (const PinnedWheel* before = old.wheel(wheel.name);
        before != nullptr && wheel.hashes.size() < before->hashes.size()) {
      with_fewer.push_back(wheel.name);
    }
  }
  return with_fewer;
}

} // namespace cuda_pathfinder::core
