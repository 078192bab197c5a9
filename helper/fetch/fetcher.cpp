#include "fetch/fetcher.hpp"

#include "catalog/cuda_majors.hpp"
#include "fetch/conda_fetcher.hpp"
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

Fetcher::Fetcher(const Machine& machine, const Request& request, FetchProgress& progress)
    : machine_(machine), request_(request), progress_(progress), range_(request.require_cuda),
      cache_(request.fetch.cache, [this] { progress_.waits_for_other_process(cache_.root()); }) {}

void Fetcher::start() {
  const std::string& lock_file = request_.fetch.lock_file;
  if (!lock_file.empty() && file_type(lock_file) != FileType::missing) {
    locked_ = read_lock_file(lock_file);
    locked_compiler_ = release_of_locked_nvcc(lock_file);
    if (release().known() && !request_.require_cuda.admits(release())) {
      throw fetch_error::lock_file_outside_range(lock_file, release(), request_.require_cuda);
    }
  }
  // A lock file does not tell which of a cross build's wheels are for the build machine. The search will.
  if (locked_ && machine_.target == machine_.host) {
    for (const PinnedWheel& pin : *locked_) {
      add(get(pin, machine_.target));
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
  return has_any(wheels_,
                 [&](const CachedWheel& wheel) { return wheel.pin.name == name && wheel.platform == platform; });
}

Version Fetcher::release() const {
  std::vector<PinnedWheel> taken;
  for (const CachedWheel& wheel : wheels_) {
    taken.push_back(wheel.pin);
  }
  for (const PinnedWheel& pin : locked_.value_or(taken)) {
    if (Version stated = release_stated_by(pin); stated.known()) {
      return stated;
    }
  }
  return locked_compiler_;
}

const PinnedWheel* Fetcher::locked_pin(const std::string& name) const {
  return first_where(*locked_, [&](const PinnedWheel& pin) { return pin.name == name; });
}

bool Fetcher::add_what_is_missing(Inventory& inventory, const Resolution& resolution) {
  if (const std::optional<ReleaseChoice>& choice = inventory.release_choice;
      choice && choice->release.has_minor() && !request_.fetch.takes_any_minor && !release().known()) {
    best_release_ = choice->newest;
    range_ = ReleaseRange::parse(choice->oldest.text() + "..." + choice->newest.text()).value_or(range_);
  }
  // The CUDA compiler leads the search to the wheels that were fetched before the language was enabled.
  for (const Artifact* file : chosen_toolkit_files(resolution)) {
    if (!locked_ && file->source != SourceKind::fetched) {
      adopt_wheels_in(file->install->root());
    }
  }
  const std::string runtime = wheel_name(package_named("cudart"), release().major_number());
  const bool has_runtime = locked_ ? locked_pin(runtime) != nullptr : has_wheel(runtime, machine_.target);
  std::vector<WantedWheel> wanted = wanted_wheels(inventory, resolution, {release(), has_runtime});
  const std::size_t count_before = wheels_.size();
  for (WantedWheel& each : wanted) {
    const std::string name = wheel_name(each.package);
    each.package.cuda.refine(release());
    if (each.is_from_conda) {
      add_compiler(each);
      continue;
    }
    if (each.fetching != Fetching::always && has(given_up_, name)) {
      continue;
    }
    try {
      if (locked_ && (locked_pin(name) != nullptr || !request_.fetch.may_add_to_lock_file)) {
        add_locked(each, resolution);
      } else if (!has_wheel(name, each.platform)) {
        add_unlocked(each);
      }
    } catch (const FetchError& error) {
      if (each.fetching == Fetching::always || error.failure.code == fetch_error::wrong_hash_code) {
        throw;
      }
      given_up_.push_back(name);
      minor_errors_.push_back(error.failure);
    }
  }
  return wheels_.size() > count_before;
}

WheelRequirement Fetcher::requirement_for_release(const std::string& name, const Version& cuda) const {
  WheelRequirement requirement{name, cuda.release()};
  const int major = cuda.major_number();
  if (const std::vector<int> minors = range_.admitted_minors(major); !cuda.has_minor() && !minors.empty()) {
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

void Fetcher::add_compiler(const WantedWheel& wanted) {
  // The wheels tell the minor, and the next search will have them.
  if (has_wheel(conda_nvcc_entry, machine_.host) || !wanted.package.cuda.has_minor() ||
      (compiler_error_ && wanted.fetching != Fetching::always)) {
    return;
  }
  try {
    add(fetch_conda_packages(nvcc_packages(wanted.package.cuda, machine_.host), machine_, request_, cache_, progress_));
  } catch (const FetchError& error) {
    if (wanted.fetching == Fetching::always || error.failure.code == fetch_error::wrong_hash_code) {
      throw;
    }
    compiler_error_ = error.failure;
  }
}

void Fetcher::add(const std::optional<CachedWheel>& wheel) {
  if (wheel) {
    wheels_.push_back(*wheel);
  }
}

// What the command `lock` needs so that it adds all that this search lacks.
std::string Fetcher::lock_arguments(const Resolution& resolution, const WantedWheel& wanted) const {
  Strings arguments;
  for (const ResolvedComponent& resolved : resolution.components) {
    if (resolved.failure && resolved.requested.fetching != Fetching::never) {
      add_unique(arguments, resolved.name());
    }
  }
  add_unique(arguments, std::string(wanted.package.component->name));
  if (!release().known()) {
    append(arguments,
           {"--require-cuda", (best_release_.known() ? best_release_ : wanted.package.cuda.release()).text()});
  }
  if (machine_.target != machine_.host) {
    append(arguments, {"--target", machine_.target.text()});
  }
  return join(arguments, " ");
}

void Fetcher::add_locked(const WantedWheel& wanted, const Resolution& resolution) {
  const WheelRequirement requirement = plain_requirement(wanted);
  const PinnedWheel* pin = locked_pin(requirement.name);
  if (pin == nullptr) {
    throw fetch_error::lock_file_lacks_wheel(request_.fetch.lock_file, requirement.text(),
                                             lock_arguments(resolution, wanted));
  }
  if (!requirement.admits(Version::parse(pin->version))) {
    throw fetch_error::lock_file_has_other_version(request_.fetch.lock_file, requirement.text(), pin->version);
  }
  if (!has_wheel(pin->name, wanted.platform)) {
    add(get(*pin, wanted.platform));
  }
}

void Fetcher::add_unlocked(const WantedWheel& wanted) {
  const Version& cuda = wanted.package.cuda;
  if (wanted.package.component->package->versioning != Versioning::own_in_toolkit || wanted.version.known() ||
      !nearest_known_major(cuda.major_number()).has_toolkit_metapackage) {
    add(get(plain_requirement(wanted), wanted.platform));
    return;
  }
  const std::optional<CachedWheel> metapackage =
      get(requirement_for_release(toolkit_metapackage, cuda), wanted.platform);
  if (!metapackage) {
    return;
  }
  // Later searches and the lock file must be able to tell the release, which this wheel's own version does not.
  if (!release().known()) {
    add(metapackage);
  }
  // An index may have the newest update of a release before it has all of its wheels. Then the one before decides.
  const Version update = Version::parse(metapackage->pin.version);
  const WheelRequirement earlier_update{toolkit_metapackage, update.release(), {}, update};
  const WheelRequirement requirement = requirement_named_by(*metapackage, wanted);
  if (const std::optional<CachedWheel> earlier = cache_.find(earlier_update, wanted.platform);
      earlier && !cache_.find(requirement, wanted.platform)) {
    const WheelRequirement its_own{requirement.name, version_required_by(*earlier, requirement.name)};
    if (const std::optional<CachedWheel> cached = cache_.find(its_own, wanted.platform);
        cached && its_own.prefix.known()) {
      add(cached);
      return;
    }
  }
  try {
    add(get(requirement, wanted.platform));
  } catch (const FetchError& error) {
    if (!error.failure.is({"fetch_failed"}) || update.part(2) <= 0) {
      throw;
    }
    try {
      add(get(requirement_named_by(get(earlier_update, wanted.platform).value(), wanted), wanted.platform));
    } catch (const FetchError&) {
      throw FetchError(error);
    }
  }
}

WheelRequirement Fetcher::requirement_named_by(const CachedWheel& metapackage, const WantedWheel& wanted) const {
  WheelRequirement requirement = plain_requirement(wanted);
  requirement.prefix = version_required_by(metapackage, requirement.name);
  if (!requirement.prefix.known()) {
    throw fetch_error::not_in_release(requirement.name, release_stated_by(metapackage.pin));
  }
  return requirement;
}

std::optional<CachedWheel> Fetcher::get(const PinnedWheel& pin, const Platform& platform) {
  try {
    return find_or_download([&] { return cache_.find(pin, platform); }, {pin.text(), pin.hashes, platform});
  } catch (const FetchError& error) {
    if (reports_wrong_hash(error.installer_output)) {
      throw fetch_error::wrong_hash(request_.fetch.lock_file, pin.text(), platform);
    }
    throw;
  }
}

std::optional<CachedWheel> Fetcher::get(const WheelRequirement& requirement, const Platform& platform) {
  return find_or_download([&] { return cache_.find(requirement, platform); }, {requirement.text(), {}, platform});
}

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
    return wheel;
  }
  try {
    if (!installer_) {
      installer_ = Installer::find(machine_, request_.hints);
      progress_.starts_to_fetch(installer_->name(), cache_.root());
    }
    progress_.starts_download(download.requirement);
    download.watch = [this](const std::string& output) { progress_.download_goes_on(output); };
    wheel = cache_.add(installer_->get(download), download.platform, download.files());
  } catch (const FetchError&) {
    remove_directory(download.scratch);
    throw;
  }
  remove_directory(download.scratch);
  progress_.has_fetched(*wheel);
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
    // The user's install is of the right release. Whether it may have parts of other minors is for the usual rules.
    if (file->cuda == locked) {
      return;
    }
    // nvJitLink may well be newer than the rest, and says nothing of the release.
    if (other == nullptr && file->component->versioned_symbol.empty()) {
      other = file;
    }
  }
  if (other != nullptr) {
    throw fetch_error::lock_file_of_other_release(request_.fetch.lock_file, locked, *other);
  }
}

Strings Fetcher::sites() {
  Strings sites;
  for (const Platform& platform : {machine_.target, machine_.host}) {
    const auto of_platform = all_where(
        wheels_, [&](const CachedWheel& wheel) { return wheel.platform == platform && !wheel.is_conda_prefix(); });
    if (!of_platform.empty()) {
      add_unique(sites, cache_.site_with(of_platform));
    }
  }
  for (const CachedWheel& entry : all_where(wheels_, std::mem_fn(&CachedWheel::is_conda_prefix))) {
    sites.push_back(entry.files());
  }
  return sites;
}

std::string Fetcher::requirements_to_lock() const {
  std::vector<PinnedWheel> unlocked;
  std::string conda_lines;
  for (const CachedWheel& wheel : wheels_) {
    if (wheel.is_conda_prefix()) {
      conda_lines += conda_lines_to_lock(wheel, request_.fetch);
    } else if (!request_.fetch.lock_file.empty() && (!locked_ || locked_pin(wheel.pin.name) == nullptr)) {
      unlocked.push_back(wheel.pin);
    }
  }
  return requirements_text(unlocked) + conda_lines;
}

void Fetcher::note_overridden_pins(const Resolution& resolution, Notes& notes) const {
  for (const Artifact* file : locked_ ? chosen_files(resolution) : Artifacts()) {
    const PinnedWheel* pin = locked_pin(wheel_name({file->component, file->file_kind, file->cuda}));
    if (pin != nullptr && file->source != SourceKind::fetched && !is_fetched_site(file->install->root()) &&
        !file->version.agrees_with(Version::parse(pin->version))) {
      notes.warn("The lock file " + request_.fetch.lock_file + " has " + pin->text() + ", but version " +
                 file->version.text() + " in " + file->install->root() +
                 " comes first. To keep to the lock file, set CudaPathfinder_SOURCES=fetched (--sources fetched).");
    }
  }
}

} // namespace cuda_pathfinder::core
