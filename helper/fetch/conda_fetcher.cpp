#include "fetch/conda_fetcher.hpp"

#include "fetch/conda_client.hpp"
#include "fetch/installer_errors.hpp"
#include "fetch/lock_errors.hpp"
#include "fetch/lock_file.hpp"
#include "installs/wheel_records.hpp"
#include "platform/json_member.hpp"

namespace cuda_pathfinder::core {
namespace {

using CondaPins = std::vector<PinnedWheel>;

constexpr std::size_t conda_record_size_limit = 16U << 20U;

/// The packages in a prefix, in the order of their names. A record is named `<package>-<version>-<build>.json`.
CondaPins packages_in_prefix(const std::string& prefix) {
  Strings names = list_directory(under(prefix, "conda-meta"));
  std::sort(names.begin(), names.end());
  CondaPins packages;
  for (const std::string& name : names) {
    if (const Strings parts = split(name, "-"); ends_with(name, ".json") && parts.size() > 2) {
      const std::string record = read_start(under(under(prefix, "conda-meta"), name), conda_record_size_limit);
      packages.push_back(
          {join({parts.begin(), parts.end() - 2}, "-"), parts[parts.size() - 2], {json_member(record, "sha256")}});
    }
  }
  return packages;
}

const PinnedWheel* pin_of_package(const CondaPins& pins, const std::string& name, const Version& version) {
  return first_where(pins, [&](const PinnedWheel& pin) {
    return normal_project_name(pin.name) == normal_project_name(name) &&
           Version::parse(pin.version).agrees_with(version);
  });
}

/// In the order of `wanted`; empty unless `pins` has them all, each with a hash.
CondaPins pins_for(const CondaPackages& wanted, const CondaPins& pins) {
  CondaPins found;
  for (const std::string& name : wanted.packages) {
    const PinnedWheel* pin = pin_of_package(pins, name, wanted.version);
    if (pin == nullptr || pin->hashes.front().empty()) {
      return {};
    }
    found.push_back({name, pin->version, pin->hashes});
  }
  return found;
}

PinnedWheel pin_of_entry(const CondaPackages& wanted, const CondaPins& pins) {
  PinnedWheel entry{wanted.name, pins.front().version,
                    texts_of(pins, [](const PinnedWheel& pin) { return pin.hashes.front(); })};
  std::sort(entry.hashes.begin(), entry.hashes.end());
  return entry;
}

Strings conda_specifications(const CondaPackages& wanted, const CondaPins& locked) {
  if (locked.empty()) {
    return texts_of(wanted.packages,
                    [&](const std::string& name) { return name + "[version=" + wanted.version.text() + ".*]"; });
  }
  return texts_of(locked, [](const PinnedWheel& pin) {
    return pin.name + "[version='==" + pin.version + "',sha256=" + pin.hashes.front() + "]";
  });
}

CachedWheel download_conda_packages(const CondaPackages& wanted, const CondaPins& locked, WheelSource& source) {
  const CondaDownload download{wanted.text(), !locked.empty(), source.cache.make_scratch_directory(),
                               [&](const std::string&) { source.progress.download_goes_on(""); }};
  const CondaClient client(source.machine, source.request.hints);
  source.progress.starts_to_fetch_compiler(wanted.text(), client.name());
  source.progress.starts_download({}, download.scratch);
  client.install(conda_specifications(wanted, locked), download);
  const CondaPins installed = pins_for(wanted, packages_in_prefix(download.files()));
  if (installed.empty()) {
    throw fetch_error::conda_client_failed(client.name(), wanted.text(),
                                           {"", ChildFailure{"did not record each package with its hash"}}, false);
  }
  const PinnedWheel pin = pin_of_entry(wanted, installed);
  if (!locked.empty() && pin.hashes != pin_of_entry(wanted, locked).hashes) {
    throw fetch_error::wrong_hash(source.request.fetch.lock_file, wanted.text(), source.machine.host);
  }
  CachedWheel entry = source.cache.add({pin, pin.hashes, download.files()}, source.machine.host,
                                       hashed_files_in(download.files(), source.tools));
  remove_directory(download.scratch);
  source.progress.has_fetched(entry);
  return entry;
}

/// A prefix has its own path in some files, so it is replaced as a whole.
CachedWheel fetch_prefix_again(const CondaPackages& wanted, const CachedWheel& entry, const std::string& damaged_file,
                               const CondaPins& locked, WheelSource& source) {
  if (!source.request.fetch.may_download) {
    throw fetch_error::cache_damaged(entry.pin.text(), damaged_file, nullptr);
  }
  try {
    source.progress.has_found_damage(entry, damaged_file);
    source.cache.remove({entry});
    return download_conda_packages(wanted, locked, source);
  } catch (const FetchError& error) {
    throw fetch_error::cache_damaged(entry.pin.text(), damaged_file, &error);
  }
}

} // namespace

std::optional<CachedWheel> fetch_conda_packages(const CondaPackages& wanted, WheelSource& source) {
  const FetchSettings& settings = source.request.fetch;
  const std::optional<LockedPackages> lock = locked_packages(source.request);
  const CondaPins locked = lock ? pins_for(wanted, lock->conda) : CondaPins();
  if (lock && locked.empty() && !settings.may_add_to_lock_file) {
    throw fetch_error::lock_file_lacks_wheel(settings.lock_file, wanted.text() + " from conda-forge",
                                             (wanted.name == conda_nvcc_entry ? "nvcc --require-cuda " : "--gcc ") +
                                                 wanted.version.text());
  }
  const WheelRequirement requirement =
      locked.empty() ? WheelRequirement{wanted.name, wanted.version} : pin_of_entry(wanted, locked).requirement();
  std::optional<CachedWheel> entry = source.find(requirement, source.machine.host);
  if (!entry && settings.may_download && settings.may_download_compiler) {
    // Another process may fetch it while this one waits for the cache.
    source.cache.take_lock();
    entry = source.find(requirement, source.machine.host);
    if (!entry) {
      return download_conda_packages(wanted, locked, source);
    }
  }
  const std::string damaged_file = entry ? entry->damaged_file(source.tools) : "";
  return damaged_file.empty() ? entry : fetch_prefix_again(wanted, *entry, damaged_file, locked, source);
}

std::vector<PinnedWheel> conda_packages_to_lock(const CachedWheel& entry, const Request& request) {
  if (request.fetch.lock_file.empty()) {
    return {};
  }
  const CondaPins locked = locked_packages(request).value_or(LockedPackages()).conda;
  return all_where(packages_in_prefix(entry.files()), [&](const PinnedWheel& package) {
    return pin_of_package(locked, package.name, Version::parse(package.version)) == nullptr;
  });
}

} // namespace cuda_pathfinder::core
