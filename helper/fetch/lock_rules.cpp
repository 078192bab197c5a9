#include "fetch/lock_rules.hpp"

#include "catalog/catalog.hpp"
#include "fetch/conda_packages.hpp"
#include "fetch/lock_errors.hpp"
#include "installs/wheel_names.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The release of each line that states one, by the line's text.
std::map<std::string, Version> stated_releases(const LockedPackages& packages) {
  std::map<std::string, Version> releases;
  for (const PinnedWheel& wheel : packages.wheels) {
    if (const Version release = release_stated_by(wheel); release.known()) {
      releases[wheel.text()] = release;
    }
  }
  for (const PinnedWheel& package : packages.conda) {
    if (is_part_of_conda_nvcc(package.name)) {
      releases[package.text()] = Version::parse(package.version).release();
    }
  }
  return releases;
}

/// Whether a wheel's name, or numbers that are not quite those of CUDA, rule a release out.
bool is_of_other_release(const PinnedWheel& wheel, const Version& release) {
  const Package* package = package_in_wheel(wheel.name);
  if (package == nullptr) {
    return false;
  }
  const Version& since = package->own_numbers_since;
  return wheel_name(*package, release.major_number()) != wheel.name ||
         (since.known() && release.has_minor() &&
          std::min(Version::parse(wheel.version).release(), since) != std::min(release, since));
}

} // namespace

bool may_be_newer(const PinnedWheel& wheel) {
  const Package* package = package_in_wheel(wheel.name);
  return has_any(catalog(),
                 [&](const Component& each) { return each.package == package && !each.versioned_symbol.empty(); });
}

Version release_of(const LockedPackages& packages) {
  Version oldest;
  for (const auto& [line, release] : stated_releases(packages)) {
    oldest = oldest.known() ? std::min(oldest, release) : release;
  }
  for (const PinnedWheel& wheel : packages.wheels) {
    if (const std::size_t suffix = wheel.name.rfind("-cu"); !oldest.known() && suffix != std::string::npos) {
      oldest = Version::parse(wheel.name.substr(suffix + 3));
    }
  }
  return oldest;
}

void require_known_wheels(const LockedPackages& packages, const std::string& file) {
  for (const PinnedWheel& wheel : packages.wheels) {
    if (!is_in_catalog(wheel.name)) {
      throw fetch_error::lock_file_has_foreign_wheel(file, wheel.name);
    }
  }
}

void require_one_release(const LockedPackages& packages, const std::string& file, const std::string& range) {
  const Version release = release_of(packages);
  std::map<std::string, Version> stated = stated_releases(packages);
  const auto* deciding = first_where(stated, [&](const auto& each) { return each.second == release; });
  const auto refuse = [&](const std::string& line) {
    const std::string other = deciding != nullptr ? deciding->first : "CUDA " + release.text();
    throw fetch_error::lock_file_is_mixed(file, line + " does not go with " + other + ".", range);
  };
  for (const PinnedWheel& wheel : packages.wheels) {
    if (wheel.hashes.empty()) {
      throw fetch_error::lock_file_lacks_hash(file, wheel.text(), release.has_minor() ? release.text() : range);
    }
    if (packages.wheel(wheel.name) != &wheel) {
      throw fetch_error::lock_file_is_mixed(
          file, "It names " + wheel.name + " twice. A condition after `;` is not read.", range);
    }
    if (release.known() && is_of_other_release(wheel, release)) {
      refuse(wheel.text());
    }
  }
  for (const auto& [line, its_release] : stated) {
    const bool is_allowed =
        its_release.has_same_major_as(release) && has_any(packages.wheels, [text = line](const PinnedWheel& wheel) {
          return wheel.text() == text && may_be_newer(wheel);
        });
    if (its_release != release && !is_allowed) {
      refuse(line);
    }
  }
}

void require_versions_of_release(const LockedPackages& packages, std::string_view metadata, const std::string& file,
                                 const std::string& range) {
  for (const PinnedWheel& wheel : packages.wheels) {
    const Version named = version_required_by(metadata, wheel.name);
    if (named.known() && !release_stated_by(wheel).known() &&
        named < Version::parse(wheel.version).first(named.size())) {
      throw fetch_error::lock_file_is_mixed(file,
                                            wheel.text() + " does not go with " +
                                                packages.wheel(toolkit_metapackage)->text() + ", which names version " +
                                                named.text() + ".",
                                            range);
    }
  }
}

Version version_required_by(std::string_view metadata, const std::string& project) {
  const std::string start = "Requires-Dist: " + project + "==";
  const std::size_t position = metadata.find(start);
  return position == std::string_view::npos ? Version() : Version::parse(metadata.substr(position + start.size()));
}

} // namespace cuda_pathfinder::core
