#include "fetch/wheel_source.hpp"

#include "base/directory_trees.hpp"
#include "base/files.hpp"
#include "fetch/installer_errors.hpp"
#include "fetch/lock_errors.hpp"
#include "fetch/wheel_site.hpp"
#include "find/cache_directory.hpp"

#include <utility>

namespace cuda_pathfinder::core {

WheelSource::WheelSource(const Machine& the_machine, const Request& the_request, const std::string& progress_prefix)
    : machine(the_machine), request(the_request), progress(progress_prefix),
      cache(request.fetch.cache, [this] { progress.waits_for_other_process(cache.root()); }),
      tools(python_for_fetching(machine, request.hints), machine) {}

std::optional<CachedWheel> WheelSource::find(const WheelRequirement& requirement, const Platform& platform) const {
  if (!request.fetch.takes_newest || !requirement.exact.empty()) {
    return cache.find(requirement, platform);
  }
  const CachedWheel* wheel = first_where(
      downloaded_, [&](const CachedWheel& each) { return each.platform == platform && satisfies(each, requirement); });
  return wheel == nullptr ? std::nullopt : std::optional(*wheel);
}

void WheelSource::download(const std::vector<WheelRequirement>& requirements, const Platform& platform,
                           const std::function<void(const DownloadedWheel&)>& take) {
  if (!installer_) {
    installer_ = Installer::find(machine, request.hints);
    progress.starts_to_fetch(installer_->name(), cache.root());
  }
  if (clearing_.valid()) {
    clearing_.wait();
  }
  const Download download{requirements, platform, cache.make_scratch_directory(),
                          [this](const std::string& output) { progress.download_goes_on(output); }};
  installers_cache_ = download.cache_of_installer();
  progress.starts_download(texts_of(requirements, std::mem_fn(&WheelRequirement::name)), parent_of(download.scratch));
  try {
    for (DownloadedWheel& wheel : installer_->get(download)) {
      // A lock file's other hashes may be anything, and must not find their way into other lock files.
      if (!requirements.front().hashes.empty()) {
        wheel.pin.hashes = wheel.own_hashes;
      }
      take(wheel);
    }
  } catch (const FetchError&) {
    progress.clear_status();
    remove_directory(download.scratch);
    throw;
  }
  progress.clear_status();
  remove_directory(download.scratch);
}

void WheelSource::download_what_is_lacking(const std::vector<WheelRequirement>& requirements,
                                           const Platform& platform) {
  // Another process may fetch some of them while this one waits for the cache.
  cache.take_lock();
  const auto lacking = all_where(requirements, [&](const WheelRequirement& each) { return !find(each, platform); });
  if (!lacking.empty()) {
    download(lacking, platform, [&](const DownloadedWheel& wheel) {
      downloaded_.push_back(cache.add(wheel, platform));
      progress.has_fetched(downloaded_.back());
    });
  }
}

std::optional<CachedWheel> WheelSource::get(const WheelRequirement& requirement, const Platform& platform) {
  if (std::optional<CachedWheel> wheel = find(requirement, platform); wheel || !request.fetch.may_download) {
    return wheel;
  }
  const std::string key = platform.text() + requirement.text() + join(requirement.hashes, "");
  if (error_by_download_.count(key) == 0) {
    try {
      download_what_is_lacking({requirement}, platform);
    } catch (const FetchError& error) {
      const bool has_wrong_hash = !requirement.hashes.empty() && reports_wrong_hash(error.installer_output);
      error_by_download_.emplace(
          key, has_wrong_hash ? fetch_error::wrong_hash(request.fetch.lock_file, requirement.text(), platform) : error);
    }
  }
  if (const auto failed = error_by_download_.find(key); failed != error_by_download_.end()) {
    throw FetchError(failed->second);
  }
  std::optional<CachedWheel> wheel = find(requirement, platform);
  if (!wheel) {
    throw fetch_error::installer_failed(installer_.value().name(), {}, requirement.text(),
                                        {"", ChildFailure{"gave another wheel"}});
  }
  return wheel;
}

void WheelSource::get_together(const std::vector<WheelRequirement>& requirements, const Platform& platform) {
  for (const bool with_hashes : {true, false}) {
    const auto lacking = all_where(requirements, [&](const WheelRequirement& each) {
      return each.hashes.empty() != with_hashes && !find(each, platform);
    });
    try {
      if (lacking.size() > 1 && request.fetch.may_download) {
        download_what_is_lacking(lacking, platform);
      }
    } catch (const FetchError&) {
      return;
    }
  }
}

std::vector<PinnedWheel> WheelSource::with_hashes_from_index(const std::vector<PinnedWheel>& wheels) {
  if (wheels.empty()) {
    return {};
  }
  try {
    const Installer installer = installer_ ? *installer_ : Installer::find(machine, request.hints);
    Download download{{}, machine.target, cache.make_scratch_directory(), [](const std::string&) {}};
    for (const PinnedWheel& wheel : wheels) {
      download.wheels.push_back(PinnedWheel{wheel.name, wheel.version}.requirement());
    }
    return installer.is_uv ? resolve_with_uv(installer, download) : std::vector<PinnedWheel>();
  } catch (const FetchError&) {
    return {};
  }
}

void WheelSource::mend(const CachedWheel& wheel) {
  const std::string file = wheel.damaged_file(tools);
  if (file.empty()) {
    return;
  }
  if (!request.fetch.may_download) {
    throw fetch_error::cache_damaged(wheel.pin.text(), file, nullptr);
  }
  try {
    cache.take_lock();
    // Another process may have mended it while this one waited for the cache.
    if (!wheel.damaged_file(tools).empty()) {
      progress.has_found_damage(wheel, file);
      download({PinnedWheel{wheel.pin.name, wheel.pin.version, wheel.own_hashes}.requirement()}, wheel.platform,
               [&](const DownloadedWheel& unpacked) { cache.restore(wheel, unpacked); });
      progress.has_fetched(wheel);
    }
  } catch (const FetchError& error) {
    throw fetch_error::cache_damaged(wheel.pin.text(), file, &error);
  }
}

std::string WheelSource::site_with(const std::vector<CachedWheel>& wheels) {
  // The downloads of this round are over, and removing what is left of them takes as long as making the site.
  if (!installers_cache_.empty()) {
    clearing_ = std::async(std::launch::async, remove_directory, std::exchange(installers_cache_, ""));
  }
  const auto is_sound = [&](const WheelSite& site) {
    if (files_by_sound_site_.count(site.path()) == 0 && site.is_sound(tools)) {
      files_by_sound_site_[site.path()] = site.files();
    }
    return files_by_sound_site_.count(site.path()) != 0;
  };
  if (const WheelSite site(cache, wheels); is_sound(site)) {
    return site.path();
  }
  for (const CachedWheel& wheel : wheels) {
    // An update may have downloaded a wheel that the cache had, and has kept.
    if (request.fetch.takes_newest ||
        !has_any(downloaded_, [&](const CachedWheel& each) { return each.directory == wheel.directory; })) {
      mend(wheel);
    }
  }
  const std::string writable = writable_cache_directory(machine, request);
  WheelCache other(writable);
  WheelSite site(writable.empty() || writable == request.fetch.cache ? cache : other, wheels);
  if (!is_sound(site)) {
    site.make(tools);
    files_by_sound_site_[site.path()] = site.files();
  }
  return site.path();
}

Strings WheelSource::files_in(const std::string& site) const {
  if (const auto found = files_by_sound_site_.find(site); found != files_by_sound_site_.end()) {
    return found->second;
  }
  Strings files;
  for (const CachedWheel& prefix : cache.wheels_in_site(site)) {
    // A link may lead to a package that was not installed.
    for (const RecordedFile& file : prefix.recorded_files()) {
      if (!file.size.empty()) {
        files.push_back(under(site, file.path));
      }
    }
  }
  return files;
}

} // namespace cuda_pathfinder::core
