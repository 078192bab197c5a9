#include "fetch/conda_fetcher.hpp"

#include "fetch/conda_client.hpp"
#include "fetch/fetch_error.hpp"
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

CondaPins conda_pins_in_lock_file(const std::string& file) {
  return parse_conda_lock(read_start(file, conda_record_size_limit), file);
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

} // namespace

std::optional<CachedWheel> fetch_conda_packages(const CondaPackages& wanted, const Machine& machine,
                                                const Request& request, WheelCache& cache, FetchProgress& progress) {
  const FetchSettings& settings = request.fetch;
  const CondaPins locked = pins_for(wanted, conda_pins_in_lock_file(settings.lock_file));
  if (locked.empty() && is_file(settings.lock_file) && !settings.may_add_to_lock_file) {
    throw fetch_error::lock_file_lacks_wheel(settings.lock_file, wanted.text() + " from conda-forge",
                                             (wanted.name == conda_nvcc_entry ? "nvcc --require-cuda " : "--gcc ") +
                                                 wanted.version.text());
  }
  const auto find = [&] {
    return locked.empty() ? cache.find(WheelRequirement{wanted.name, wanted.version}, machine.host)
                          : cache.find(pin_of_entry(wanted, locked), machine.host);
  };
  if (std::optional<CachedWheel> entry = find(); entry || !settings.may_download || !settings.may_download_compiler) {
    return entry;
  }
  const Download download{wanted.text(), locked.empty() ? Strings() : pin_of_entry(wanted, locked).hashes, machine.host,
                          cache.make_scratch_directory(), [&](const std::string&) { progress.download_goes_on(""); }};
  // Another process may have fetched it while this one waited for the cache.
  if (std::optional<CachedWheel> entry = find()) {
    return entry;
  }
  const CondaClient client(machine, request.hints);
  progress.starts_to_fetch_compiler(wanted.text(), client.name());
  client.install(conda_specifications(wanted, locked), download);
  const CondaPins installed = pins_for(wanted, packages_in_prefix(download.files()));
  if (installed.empty()) {
    throw fetch_error::conda_client_failed(client.name(), wanted.text(),
                                           {"", ChildFailure{"did not record each package with its hash"}}, false);
  }
  if (!locked.empty() && pin_of_entry(wanted, installed).hashes != download.hashes) {
    throw fetch_error::wrong_hash(settings.lock_file, wanted.text(), machine.host);
  }
  const CachedWheel entry = cache.add(pin_of_entry(wanted, installed), machine.host, download.files());
  remove_directory(download.scratch);
  progress.has_fetched(entry);
  return entry;
}

std::string conda_lines_to_lock(const CachedWheel& entry, const FetchSettings& settings) {
  if (settings.lock_file.empty()) {
    return {};
  }
  const CondaPins locked = conda_pins_in_lock_file(settings.lock_file);
  return conda_lock_text(all_where(packages_in_prefix(entry.files()), [&](const PinnedWheel& package) {
    return pin_of_package(locked, package.name, Version::parse(package.version)) == nullptr;
  }));
}

Version release_of_locked_nvcc(const std::string& lock_file) {
  const CondaPins pins = conda_pins_in_lock_file(lock_file);
  const PinnedWheel* nvcc = pin_of_package(pins, conda_nvcc_entry, {});
  return nvcc != nullptr ? Version::parse(nvcc->version).release() : Version();
}

void add_gcc_to_lock_file(int major, const Machine& machine, const Request& request) {
  FetchProgress progress("cuda-pathfinder: ");
  WheelCache cache(request.fetch.cache, [&] { progress.waits_for_other_process(request.fetch.cache); });
  const CachedWheel entry =
      fetch_conda_packages(gcc_packages(major, machine.host), machine, request, cache, progress).value();
  if (const std::string text = conda_lines_to_lock(entry, request.fetch); !text.empty()) {
    add_to_lock_file(request.fetch.lock_file, text);
  }
}

} // namespace cuda_pathfinder::core
