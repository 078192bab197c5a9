#include "fetch/fetcher.hpp"

#include "catalog/cuda_majors.hpp"
#include "fetch/lock_file.hpp"
#include "installs/wheel_names.hpp"
#include "installs/wheel_records.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The version of a project that the `cuda-toolkit` wheel requires; unknown if it requires none.
Version version_required_by(const CachedWheel& metapackage, const std::string& project) {
  WheelRecords records(metapackage.files());
  const InstalledWheel* wheel = records.find(toolkit_metapackage);
  const std::string metadata = wheel == nullptr ? "" : wheel->metadata();
  const std::string start = "Requires-Dist: " + project + "==";
  const std::size_t position = metadata.find(start);
  return position == std::string::npos ? Version()
                                       : Version::parse(std::string_view(metadata).substr(position + start.size()));
}

} // namespace

Fetcher::Fetcher(const Machine& machine, const Request& request, FetchListener& listener)
    : machine_(machine), request_(request), listener_(listener),
      cache_(request.fetch.cache, [this] { listener_.waits_for_other_process(cache_.root()); }) {}

void Fetcher::start() {
  const std::string& lock_file = request_.fetch.lock_file;
  if (!lock_file.empty() && file_type(lock_file) != FileType::missing) {
    locked_ = read_lock_file(lock_file);
  }
  // A lock file does not tell which of a cross build's wheels are for the build machine. The search will.
  if (locked_ && machine_.target == machine_.host) {
    for (const PinnedWheel& pin : *locked_) {
      unannounced_.push_back(pin.name);
    }
    for (const PinnedWheel& pin : *locked_) {
      if (const std::optional<CachedWheel> wheel = get(pin, machine_.target)) {
        wheels_.push_back(*wheel);
      }
    }
    return;
  }
  for (const std::vector<SelectedFile>* files : {&request_.earlier.files, &request_.earlier.headers}) {
    for (const SelectedFile& file : *files) {
      adopt_wheels_in(file.install_roots.front());
    }
  }
}

void Fetcher::adopt_wheels_in(const std::string& site) {
  if (has(adopted_sites_, site)) {
    return;
  }
  adopted_sites_.push_back(site);
  for (const CachedWheel& wheel : cache_.wheels_in_site(site)) {
    if (!has_wheel(wheel.pin.name, wheel.platform)) {
      wheels_.push_back(wheel);
    }
  }
}

bool Fetcher::has_wheel(const std::string& name, const Platform& platform) const {
  return std::any_of(wheels_.begin(), wheels_.end(),
                     [&](const CachedWheel& wheel) { return wheel.pin.name == name && wheel.platform == platform; });
}

Version Fetcher::release() const {
  for (const CachedWheel& wheel : wheels_) {
    if (Version stated = release_stated_by(wheel.pin); stated.known()) {
      return stated;
    }
  }
  return release_of_metapackage_;
}

bool Fetcher::add_what_is_missing(Inventory& inventory, const Resolution& resolution) {
  // The CUDA compiler leads the search to the wheels that were fetched before the language was enabled.
  for (const Artifact* file : chosen_toolkit_files(resolution)) {
    if (!locked_ && file->source != SourceKind::fetched) {
      adopt_wheels_in(file->install->root());
    }
  }
  std::vector<WantedWheel> wanted = wanted_wheels(inventory, resolution, release());
  unannounced_.clear();
  for (const WantedWheel& each : wanted) {
    add_unique(unannounced_, wheel_name(each.package));
  }
  const std::size_t count_before = wheels_.size();
  for (WantedWheel& each : wanted) {
    const std::string name = wheel_name(each.package);
    each.package.cuda.refine(release());
    try {
      if (const std::optional<CachedWheel> wheel = locked_ ? get_locked(each) : get_unlocked(each)) {
        wheels_.push_back(*wheel);
      }
    } catch (const FetchError& error) {
      if (each.fetching == Fetching::always || error.reason.is<fetch_error::WrongHash>()) {
        throw;
      }
      given_up_.push_back(name);
      minor_errors_.push_back(error.reason);
    }
  }
  return wheels_.size() > count_before;
}

WheelRequirement Fetcher::requirement_for_release(const std::string& name, const Version& cuda) const {
  WheelRequirement requirement{name, cuda.release()};
  const int major = cuda.major_number();
  if (const std::vector<int> minors = request_.require_cuda.admitted_minors(major);
      !cuda.has_minor() && !minors.empty()) {
    if (minors.front() > 0) {
      requirement.lowest = {major, minors.front()};
    }
    if (minors.back() < ReleaseRange::highest_minor) {
      requirement.below = {major, minors.back() + 1};
    }
  }
  return requirement;
}

// What can be said of a wheel's version without asking the `cuda-toolkit` wheel.
WheelRequirement Fetcher::plain_requirement(const WantedWheel& wanted) const {
  const Component& component = *wanted.package.component;
  if (component.package->versioning == Versioning::cuda_release) {
    return requirement_for_release(wheel_name(wanted.package), wanted.package.cuda);
  }
  return {wheel_name(wanted.package), wanted.version, component.first_version};
}

// Returns nothing if the set has the wheel already, or can do without it.
std::optional<CachedWheel> Fetcher::get_locked(const WantedWheel& wanted) {
  const WheelRequirement requirement = plain_requirement(wanted);
  const auto pin = std::find_if(locked_->begin(), locked_->end(),
                                [&](const PinnedWheel& each) { return each.name == requirement.name; });
  if (pin != locked_->end() && requirement.admits(Version::parse(pin->version))) {
    return has_wheel(pin->name, wanted.platform) ? std::nullopt : get(*pin, wanted.platform);
  }
  if (wanted.fetching == Fetching::always) {
    throw FetchError(fetch_error::LockFileLacksWheel{request_.fetch.lock_file, requirement.text(),
                                                     pin != locked_->end() ? pin->version : ""});
  }
  return std::nullopt;
}

// Likewise.
std::optional<CachedWheel> Fetcher::get_unlocked(const WantedWheel& wanted) {
  WheelRequirement requirement = plain_requirement(wanted);
  if (has_wheel(requirement.name, wanted.platform) ||
      (wanted.fetching != Fetching::always && has(given_up_, requirement.name))) {
    return std::nullopt;
  }
  const Version& cuda = wanted.package.cuda;
  if (wanted.package.component->package->versioning == Versioning::own_in_toolkit && !wanted.version.known() &&
      nearest_known_major(cuda.major_number()).has_toolkit_metapackage) {
    const std::optional<CachedWheel> metapackage =
        get(requirement_for_release(toolkit_metapackage, cuda), machine_.host);
    if (!metapackage) {
      return std::nullopt;
    }
    release_of_metapackage_ = release_stated_by(metapackage->pin);
    requirement.prefix = version_required_by(*metapackage, requirement.name);
    if (!requirement.prefix.known()) {
      throw FetchError(fetch_error::NotInRelease{requirement.name, release_of_metapackage_});
    }
  }
  return get(requirement, wanted.platform);
}

std::optional<CachedWheel> Fetcher::get(const PinnedWheel& pin, const Platform& platform) {
  try {
    return find_or_download([&] { return cache_.find(pin, platform); }, {pin.text(), pin.hashes, platform});
  } catch (const FetchError& error) {
    const auto* failed = error.reason.get_if<fetch_error::InstallerFailed>();
    if (failed != nullptr && reports_wrong_hash(failed->result.output)) {
      throw FetchError(fetch_error::WrongHash{request_.fetch.lock_file, pin.text(), platform});
    }
    throw;
  }
}

std::optional<CachedWheel> Fetcher::get(const WheelRequirement& requirement, const Platform& platform) {
  return find_or_download([&] { return cache_.find(requirement, platform); }, {requirement.text(), {}, platform});
}

// Returns nothing only if the cache lacks the wheel and no download is allowed.
std::optional<CachedWheel> Fetcher::find_or_download(const std::function<std::optional<CachedWheel>()>& find,
                                                     Download download) {
  std::optional<CachedWheel> wheel = find();
  if (!wheel && request_.fetch.may_download) {
    download.scratch = cache_.make_scratch_directory();
    // Another process may have fetched it while this one waited for the cache.
    wheel = find();
  }
  if (wheel || !request_.fetch.may_download) {
    remove_directory(download.scratch);
    if (wheel) {
      unannounced_.erase(std::remove(unannounced_.begin(), unannounced_.end(), wheel->pin.name), unannounced_.end());
    }
    return wheel;
  }
  try {
    if (!installer_) {
      installer_ = Installer::find(machine_, request_.hints);
    }
    if (!unannounced_.empty()) {
      listener_.plans_to_fetch(unannounced_, installer_->name(), cache_.root());
      unannounced_.clear();
    }
    listener_.starts_download(download.requirement);
    download.watch = [this](const std::string& output) { listener_.download_goes_on(output); };
    wheel = cache_.add(installer_->get(download), download.platform, download.files());
  } catch (const FetchError&) {
    remove_directory(download.scratch);
    throw;
  }
  remove_directory(download.scratch);
  listener_.has_fetched(*wheel);
  return wheel;
}

void Fetcher::check_against_lock_file(const Resolution& resolution) const {
  const Version locked = release();
  if (!locked_ || !locked.known()) {
    return;
  }
  const Artifact* other = nullptr;
  for (const Artifact* file : chosen_toolkit_files(resolution)) {
    if (file->source == SourceKind::fetched) {
      continue;
    }
    if (file->cuda == locked) {
      return;
    }
    // nvJitLink may well be newer than the rest, and says nothing of the release.
    if (other == nullptr && file->component->versioned_symbol.empty()) {
      other = file;
    }
  }
  if (other != nullptr) {
    throw FetchError(fetch_error::LockFileOfOtherRelease{request_.fetch.lock_file, locked, other->file, other->cuda});
  }
}

Strings Fetcher::sites() {
  Strings sites;
  for (const Platform& platform : {machine_.target, machine_.host}) {
    std::vector<CachedWheel> of_platform;
    std::copy_if(wheels_.begin(), wheels_.end(), std::back_inserter(of_platform),
                 [&](const CachedWheel& wheel) { return wheel.platform == platform; });
    if (!of_platform.empty()) {
      sites.push_back(cache_.site_with(of_platform));
    }
    if (machine_.target == machine_.host) {
      break;
    }
  }
  return sites;
}

std::string Fetcher::requirements_to_lock() const {
  std::vector<PinnedWheel> pins;
  for (const CachedWheel& wheel : wheels_) {
    pins.push_back(wheel.pin);
  }
  return locked_ || request_.fetch.lock_file.empty() ? "" : requirements_text(pins);
}

} // namespace cuda_pathfinder::core
