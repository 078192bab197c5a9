#include "fetch/fetcher.hpp"

#include "catalog/cuda_majors.hpp"
#include "fetch/conda_fetcher.hpp"
#include "fetch/lock_coverage.hpp"
#include "fetch/lock_errors.hpp"
#include "fetch/lock_file.hpp"
#include "fetch/lock_rules.hpp"
#include "installs/wheel_names.hpp"
#include "installs/wheel_records.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Whether only the `cuda-toolkit` wheel can tell the version that belongs to the release.
bool needs_metapackage(const WantedWheel& wanted) {
  return !wanted.is_from_conda && wanted.package.component->package->versioning == Versioning::own_in_toolkit &&
         !wanted.version.known() && nearest_known_major(wanted.package.cuda.major_number()).has_toolkit_metapackage;
}

/// What the `cuda-toolkit` wheel most likely names; not set if the wheel's numbers give no hint.
std::optional<WheelRequirement> likely_requirement(const WantedWheel& wanted) {
  const Version& since = wanted.package.component->package->own_numbers_since;
  if (!since.known() || !wanted.package.cuda.has_minor()) {
    return std::nullopt;
  }
  return WheelRequirement{wheel_name(wanted.package), std::min(wanted.package.cuda.release(), since)};
}

WheelRequirement update_before(const CachedWheel& metapackage) {
  const Version update = Version::parse(metapackage.pin.version);
  return {toolkit_metapackage, update.release(), {}, update};
}

} // namespace

Fetcher::Fetcher(WheelSource& source)
    : source_(source), machine_(source.machine), request_(source.request), range_(request_.require_cuda) {}

void Fetcher::start() {
  locked_ = locked_packages(request_);
  // A lock file does not tell which of a cross build's wheels are for the build machine. The search will.
  if (locked_ && machine_.target == machine_.host) {
    std::vector<WheelRequirement> requirements;
    for (const PinnedWheel& pin : locked_->wheels) {
      requirements.push_back(pin.requirement());
    }
    source_.get_together(requirements, machine_.target);
    for (const WheelRequirement& requirement : requirements) {
      add(source_.get(requirement, machine_.target));
    }
  } else {
    for (const std::vector<SelectedFile>* files : {&request_.earlier.files, &request_.earlier.headers}) {
      for (const SelectedFile& file : *files) {
        adopt_wheels_in(file.install_roots.front());
      }
    }
  }
  if (const PinnedWheel* pin = locked_pin(toolkit_metapackage)) {
    if (const std::optional<CachedWheel> metapackage = source_.get(pin->requirement(), machine_.target)) {
      require_versions_of_release(*locked_, metadata_of(*metapackage), request_.fetch.lock_file, range_.argument());
    }
  }
}

void Fetcher::adopt_wheels_in(const std::string& site) {
  if (!has(adopted_sites_, site)) {
    adopted_sites_.push_back(site);
    for (const CachedWheel& wheel : source_.cache.wheels_in_site(site)) {
      add(wheel);
    }
  }
}

bool Fetcher::has_wheel(const std::string& name, const Platform& platform) const {
  return has_any(wheels_,
                 [&](const CachedWheel& wheel) { return wheel.pin.name == name && wheel.platform == platform; });
}

void Fetcher::add(const std::optional<CachedWheel>& wheel) {
  if (wheel && !has_wheel(wheel->pin.name, wheel->platform)) {
    wheels_.push_back(*wheel);
  }
}

Version Fetcher::release() const {
  if (Version stated = locked_ ? release_of(*locked_) : Version(); stated.has_minor()) {
    return stated;
  }
  for (const CachedWheel& wheel : wheels_) {
    if (Version stated = release_stated_by(wheel.pin); stated.known()) {
      return stated;
    }
  }
  return {};
}

const PinnedWheel* Fetcher::locked_pin(const std::string& name) const {
  return locked_ ? locked_->wheel(name) : nullptr;
}

bool Fetcher::must_be_locked(const WantedWheel& wanted) const {
  return locked_ && (locked_pin(wheel_name(wanted.package)) != nullptr || !request_.fetch.may_add_to_lock_file);
}

bool Fetcher::is_still_wanted(const WantedWheel& wanted) const {
  return wanted.fetching == Fetching::always || !has(given_up_, wheel_name(wanted.package));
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
  // If the minor is open, the first wheel decides it for the rest.
  if (!wanted.empty() && !release().known() && !wanted.front().package.cuda.has_minor()) {
    const WantedWheel& first = wanted.front();
    if (!locked_ && !needs_metapackage(first) && has_any(wanted, needs_metapackage)) {
      source_.get_together({plain_requirement(first), metapackage_requirement(first)}, first.platform);
    }
    add_wanted(first, resolution);
  }
  for (WantedWheel& each : wanted) {
    each.package.cuda.refine(release());
  }
  get_together(wanted);
  for (WantedWheel& each : wanted) {
    each.package.cuda.refine(release());
    add_wanted(each, resolution);
  }
  return wheels_.size() > count_before;
}

void Fetcher::get_together(const std::vector<WantedWheel>& wanted) {
  // A good guess saves a call of the installer for the `cuda-toolkit` wheel alone. A wrong one is not used.
  const bool guesses = !locked_ && !has_any(wanted, [](const WantedWheel& each) {
    return needs_metapackage(each) && !likely_requirement(each);
  });
  std::vector<WheelRequirement> for_target;
  std::vector<WheelRequirement> for_host;
  for (const WantedWheel& each : wanted) {
    const std::string name = wheel_name(each.package);
    if (each.is_from_conda || !is_still_wanted(each) || has_wheel(name, each.platform)) {
      continue;
    }
    std::vector<WheelRequirement>& requirements = each.platform == machine_.target ? for_target : for_host;
    try {
      if (const PinnedWheel* pin = locked_pin(name)) {
        requirements.push_back(pin->requirement());
      } else if (must_be_locked(each)) {
        continue;
      } else if (guesses && needs_metapackage(each) && !source_.find(metapackage_requirement(each), each.platform)) {
        append(requirements, {metapackage_requirement(each), likely_requirement(each).value()});
      } else {
        requirements.push_back(unlocked_requirement(each));
      }
    } catch (const FetchError&) {
      continue; // add_wanted() meets the same error, and knows whether the build can do without the wheel
    }
  }
  source_.get_together(for_target, machine_.target);
  source_.get_together(for_host, machine_.host);
}

void Fetcher::add_wanted(const WantedWheel& wanted, const Resolution& resolution) {
  if (!wanted.is_from_conda && !is_still_wanted(wanted)) {
    return;
  }
  try {
    if (wanted.is_from_conda) {
      add_compiler(wanted);
    } else if (must_be_locked(wanted)) {
      add_locked(wanted, resolution);
    } else if (!has_wheel(wheel_name(wanted.package), wanted.platform)) {
      add_unlocked(wanted);
    }
  } catch (const FetchError& error) {
    // With --locked, a build is the same everywhere or fails. But it may well have no use for a compiler.
    const bool is_unused_compiler = wanted.is_from_conda && !error.is_failed_download;
    if (wanted.fetching == Fetching::always || error.failure.is({fetch_error::wrong_hash_code, "cache_damaged"}) ||
        (request_.fetch.is_locked && !is_unused_compiler)) {
      throw;
    }
    if (wanted.is_from_conda) {
      compiler_error_ = error;
    } else {
      given_up_.push_back(wheel_name(wanted.package));
      minor_errors_.push_back(error);
    }
  }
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

WheelRequirement Fetcher::metapackage_requirement(const WantedWheel& wanted) const {
  const PinnedWheel* pin = locked_pin(toolkit_metapackage);
  return pin != nullptr ? pin->requirement() : requirement_for_release(toolkit_metapackage, wanted.package.cuda);
}

std::string Fetcher::metadata_of(const CachedWheel& metapackage) {
  source_.mend(metapackage);
  WheelRecords records(metapackage.files());
  const InstalledWheel* wheel = records.find(toolkit_metapackage);
  return wheel == nullptr ? "" : wheel->metadata();
}

WheelRequirement Fetcher::requirement_named_by(const CachedWheel& metapackage, const WantedWheel& wanted) {
  WheelRequirement requirement = plain_requirement(wanted);
  requirement.prefix = version_required_by(metadata_of(metapackage), requirement.name);
  if (!requirement.prefix.known()) {
    throw fetch_error::not_in_release(requirement.name, release_stated_by(metapackage.pin));
  }
  return requirement;
}

WheelRequirement Fetcher::unlocked_requirement(const WantedWheel& wanted) {
  const std::optional<CachedWheel> metapackage =
      needs_metapackage(wanted) ? source_.get(metapackage_requirement(wanted), wanted.platform) : std::nullopt;
  if (!metapackage) {
    return plain_requirement(wanted);
  }
  WheelRequirement requirement = requirement_named_by(*metapackage, wanted);
  // The cache may have the wheel of the update before, as add_unlocked() explains.
  if (const std::optional<CachedWheel> earlier = source_.find(update_before(*metapackage), wanted.platform);
      earlier && !source_.find(requirement, wanted.platform)) {
    WheelRequirement its_own{requirement.name, version_required_by(metadata_of(*earlier), requirement.name)};
    if (its_own.prefix.known() && source_.find(its_own, wanted.platform)) {
      return its_own;
    }
  }
  return requirement;
}

void Fetcher::add_unlocked(const WantedWheel& wanted) {
  if (!needs_metapackage(wanted)) {
    add(source_.get(plain_requirement(wanted), wanted.platform));
    return;
  }
  const std::optional<CachedWheel> metapackage = source_.get(metapackage_requirement(wanted), wanted.platform);
  if (!metapackage) {
    return;
  }
  // Later searches and the lock file must be able to tell the release, which this wheel's own version does not.
  add(metapackage);
  try {
    add(source_.get(unlocked_requirement(wanted), wanted.platform));
  } catch (const FetchError& error) {
    // An index may have the newest update of a release before it has all of its wheels. Then the one before decides.
    if (!error.failure.is({"fetch_failed"}) || Version::parse(metapackage->pin.version).part(2) <= 0) {
      throw;
    }
    try {
      const CachedWheel earlier = source_.get(update_before(*metapackage), wanted.platform).value();
      add(source_.get(requirement_named_by(earlier, wanted), wanted.platform));
    } catch (const FetchError&) {
      throw FetchError(error);
    }
  }
}

void Fetcher::add_locked(const WantedWheel& wanted, const Resolution& resolution) {
  const WheelRequirement requirement = plain_requirement(wanted);
  const PinnedWheel* pin = locked_pin(requirement.name);
  if (pin == nullptr) {
    const Version to_ask_for = best_release_.known() ? best_release_ : wanted.package.cuda.release();
    throw fetch_error::lock_file_lacks_wheel(
        request_.fetch.lock_file, requirement.text(),
        arguments_to_add(resolution, *wanted.package.component, release().known() ? Version() : to_ask_for, machine_));
  }
  if (!requirement.admits(Version::parse(pin->version)) && !may_be_newer(*pin)) {
    throw fetch_error::lock_file_has_other_version(request_.fetch.lock_file, requirement.text(), pin->version,
                                                   wanted.package.cuda.release());
  }
  if (!has_wheel(pin->name, wanted.platform)) {
    add(source_.get(pin->requirement(), wanted.platform));
  }
}

void Fetcher::add_compiler(const WantedWheel& wanted) {
  // The wheels tell the minor, and the next search will have them.
  if (!has_wheel(conda_nvcc_entry, machine_.host) && wanted.package.cuda.has_minor() &&
      (!compiler_error_ || wanted.fetching == Fetching::always)) {
    add(fetch_conda_packages(nvcc_packages(wanted.package.cuda, machine_.host), source_));
  }
}

Strings Fetcher::sites() {
  Strings sites;
  for (const Platform& platform : {machine_.target, machine_.host}) {
    const auto of_platform = all_where(
        wheels_, [&](const CachedWheel& wheel) { return wheel.platform == platform && !wheel.is_conda_prefix(); });
    if (!of_platform.empty() && (sites.empty() || machine_.target != machine_.host)) {
      sites.push_back(source_.site_with(of_platform));
    }
  }
  for (const CachedWheel& entry : all_where(wheels_, std::mem_fn(&CachedWheel::is_conda_prefix))) {
    sites.push_back(entry.files());
  }
  return sites;
}

std::string Fetcher::lines_to_lock() const {
  LockedPackages unlocked;
  for (const CachedWheel& wheel : wheels_) {
    if (wheel.is_conda_prefix()) {
      append(unlocked.conda, conda_packages_to_lock(wheel, request_));
    } else if (!request_.fetch.lock_file.empty() && locked_pin(wheel.pin.name) == nullptr) {
      unlocked.wheels.push_back(wheel.pin);
    }
  }
  return lines_of_lock(unlocked);
}

} // namespace cuda_pathfinder::core
