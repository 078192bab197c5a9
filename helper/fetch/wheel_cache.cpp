#include "fetch/wheel_cache.hpp"

#include "base/directory_trees.hpp"
#include "base/files.hpp"
#include "base/usage_error.hpp"
#include "fetch/fetch_error.hpp"
#include "fetch/lock_file.hpp"
#include "installs/conda.hpp"
#include "installs/layout.hpp"
#include "installs/wheel_names.hpp"
#include "installs/wheel_records.hpp"
#include <set>

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t cache_record_size_limit = 64U << 10U;

std::string time_as_text() {
  return std::to_string(std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count());
}

/// The path below `wheels`, as a site's manifest has it.
std::string relative_path_of(const CachedWheel& wheel) {
  return under(wheel.platform.text(), name_of(wheel.directory));
}

std::string time_of_adding(const CachedWheel& wheel) {
  return read_start(under(wheel.directory, "added"), cache_record_size_limit);
}

constexpr const char* scratch_marker = "made-by-cuda-pathfinder";

/// Throws unless `directory` holds only `own_files` and, below `site`, what the installer has recorded for the wheels
/// that `wheel_names` mentions.
void require_only_our_files(const std::string& directory, const std::string& site, const std::string& wheel_names,
                            const Strings& own_files) {
  std::set<std::string> ours(own_files.begin(), own_files.end());
  ours.insert(under(site, ".lock")); // uv's
  WheelRecords records(under(directory, site));
  for (const InstalledWheel& wheel : records.all()) {
    for (const auto& entry : sizes_in_record(contains(wheel_names, wheel.name + "-") ? wheel.listing() : "")) {
      // pip writes the path of a script as if the site were two levels further down.
      ours.insert(under(site, replace_all(entry.first, "../", "")));
    }
  }
  const Strings others = all_where(files_below(directory), [&](const auto& file) { return ours.count(file) == 0; });
  if (!others.empty()) {
    throw files_in_the_way("the cache's directory", directory, others);
  }
}

} // namespace

std::string CachedWheel::files() const { return under(directory, "files"); }

bool CachedWheel::is_conda_prefix() const { return is_file(under(directory, cached_file_list)); }

WheelCache::WheelCache(const std::string& cache_directory, std::function<void()> on_wait)
    : root_(cache_directory.empty() ? "" : under(cache_directory, "fetched")), on_wait_(std::move(on_wait)) {}

WheelCache::~WheelCache() { remove_directory(scratch_); }

std::optional<CachedWheel> WheelCache::wheel_at(const std::string& relative_path) const {
  const std::string directory = under(root_, "wheels/" + relative_path);
  const std::string file = under(directory, "pin.txt");
  const std::optional<Platform> platform = Platform::parse(name_of(parent_of(directory)));
  try {
    const std::vector<PinnedWheel> pins = parse_requirements(read_start(file, cache_record_size_limit), file);
    if (platform && pins.size() == 1 && !pins.front().hashes.empty()) {
      return CachedWheel{pins.front(), *platform, directory};
    }
  } catch (const FetchError&) {
    return std::nullopt; // it is fetched again, and then replaced
  }
  return std::nullopt;
}

std::vector<CachedWheel> WheelCache::starting_with(const std::string& start, const std::string& platform) const {
  Strings names = root_.empty() ? Strings() : list_directory(under(root_, "wheels/" + platform));
  std::sort(names.begin(), names.end());
  std::vector<CachedWheel> wheels;
  for (const std::string& name : names) {
    if (const std::optional<CachedWheel> wheel =
            starts_with(name, start) ? wheel_at(under(platform, name)) : std::nullopt) {
      wheels.push_back(*wheel);
    }
  }
  return wheels;
}

std::vector<CachedWheel> WheelCache::all() const {
  Strings platforms = root_.empty() ? Strings() : list_directory(under(root_, "wheels"));
  std::sort(platforms.begin(), platforms.end());
  std::vector<CachedWheel> wheels;
  for (const std::string& platform : platforms) {
    append(wheels, starting_with("", platform));
  }
  return wheels;
}

std::optional<CachedWheel> WheelCache::find(const WheelRequirement& requirement, const Platform& platform) const {
  std::optional<CachedWheel> first;
  for (const CachedWheel& wheel : starting_with(requirement.name + "-" + requirement.prefix.text(), platform.text())) {
    if (wheel.pin.name == requirement.name && requirement.admits(Version::parse(wheel.pin.version)) &&
        (!first || time_of_adding(wheel) < time_of_adding(*first))) {
      first = wheel;
    }
  }
  return first;
}

std::optional<CachedWheel> WheelCache::find(const PinnedWheel& pin, const Platform& platform) const {
  for (const CachedWheel& wheel : starting_with(pin.name + "-" + pin.version + "-", platform.text())) {
    if (std::includes(pin.hashes.begin(), pin.hashes.end(), wheel.pin.hashes.begin(), wheel.pin.hashes.end())) {
      return wheel;
    }
  }
  return std::nullopt;
}

std::vector<CachedWheel> WheelCache::wheels_in_site(const std::string& site) const {
  std::vector<CachedWheel> wheels;
  Strings paths = lines(read_start(under(site, fetched_site_manifest), cache_record_size_limit));
  if (const std::string entry = parent_of(site); is_file(under(entry, cached_file_list))) {
    paths.push_back(under(name_of(parent_of(entry)), name_of(entry)));
  }
  for (const std::string& line : paths) {
    if (const std::optional<CachedWheel> wheel = wheel_at(line)) {
      wheels.push_back(*wheel);
    }
  }
  return wheels;
}

void WheelCache::throw_if_failed(const std::string& system_error) const {
  if (!system_error.empty()) {
    throw fetch_error::cache_not_writable(root_, system_error);
  }
}

void WheelCache::write_record(const std::string& file, const std::string& content) const {
  throw_if_failed(write_file(file, content) ? "" : "Cannot write " + name_of(file));
}

std::string WheelCache::make_scratch_directory() {
  if (root_.empty()) {
    throw fetch_error::no_cache_directory();
  }
  if (!lock_) {
    throw_if_failed(make_directory(root_));
    lock_ = std::make_unique<FileLock>(under(root_, "lock"), on_wait_);
    // While we have the lock, any directory with the marker was left by a process that was killed.
    for (const std::string& left : list_matching(under(root_, "scratch"), {Placeholder::any_version})) {
      if (lock_->is_held() && is_file(under(left, scratch_marker))) {
        remove_directory(left);
      }
    }
    scratch_ = under(root_, "scratch/" + time_as_text());
    throw_if_failed(make_directory(scratch_));
    write_record(under(scratch_, scratch_marker), "");
  }
  std::string directory = under(scratch_, time_as_text());
  throw_if_failed(make_directory(directory));
  return directory;
}

void WheelCache::move_into_place(const std::string& scratch, const std::string& directory) const {
  throw_if_failed(make_directory(parent_of(directory)));
  // On a file system without locks, another process may have been first.
  const bool is_there = rename_path(scratch, directory) || is_directory(directory);
  remove_directory(scratch);
  throw_if_failed(is_there ? "" : "Cannot move " + name_of(directory) + " into place");
}

CachedWheel WheelCache::add(const PinnedWheel& pin, const Platform& platform, const std::string& files) {
  const std::string record = requirements_text({pin});
  const std::string relative_path = under(platform.text(), pin.name + "-" + pin.version + "-" + digest(record));
  CachedWheel wheel{pin, platform, under(root_, "wheels/" + relative_path)};
  const std::string scratch = make_scratch_directory();
  throw_if_failed(rename_path(files, under(scratch, "files")) ? "" : "Cannot move the files of " + pin.name);
  write_record(under(scratch, "pin.txt"), record);
  write_record(under(scratch, "added"), time_as_text());
  if (is_directory(under(scratch, "files/conda-meta"))) {
    write_record(under(scratch, cached_file_list), join(files_below(scratch), "\n"));
  }
  if (is_directory(wheel.directory) && !wheel_at(relative_path)) {
    remove({wheel});
  }
  move_into_place(scratch, wheel.directory);
  return wheel;
}

std::string WheelCache::site_with(const std::vector<CachedWheel>& wheels) {
  Strings paths = texts_of(wheels, [](const CachedWheel& wheel) { return relative_path_of(wheel); });
  std::sort(paths.begin(), paths.end());
  const std::string manifest = join(paths, "\n") + "\n";
  const std::string directory = under(root_, "sites/" + digest(manifest));
  std::string site = under(directory, "site-packages");
  if (is_directory(directory)) {
    return site;
  }
  const std::string scratch = make_scratch_directory();
  write_record(under(scratch, under("site-packages", fetched_site_manifest)), manifest);
  for (const std::string& path : paths) {
    throw_if_failed(link_files_into(under(root_, "wheels/" + path + "/files"), under(scratch, "site-packages")));
  }
  move_into_place(scratch, directory);
  return site;
}

void WheelCache::remove(const std::vector<CachedWheel>& wheels) {
  if (wheels.empty()) {
    return;
  }
  const std::string scratch = make_scratch_directory();
  // The sites go first, since none may outlive a wheel that is in it.
  Strings directories;
  for (const std::string& name : list_directory(under(root_, "sites"))) {
    const std::string directory = under(root_, "sites/" + name);
    const std::string manifest = under(directory, under("site-packages", fetched_site_manifest));
    const Strings paths = lines(read_start(manifest, cache_record_size_limit));
    if (has_any(wheels, [&](const CachedWheel& wheel) { return has(paths, relative_path_of(wheel)); })) {
      require_only_our_files(directory, "site-packages", join(paths, " "),
                             {under("site-packages", fetched_site_manifest)});
      directories.push_back(directory);
    }
  }
  for (const CachedWheel& wheel : wheels) {
    Strings own_files = lines(read_start(under(wheel.directory, cached_file_list), record_size_limit));
    append(own_files, {"pin.txt", "added", cached_file_list});
    require_only_our_files(wheel.directory, "files", name_of(wheel.directory), own_files);
    directories.push_back(wheel.directory);
  }
  for (std::size_t index = 0; index < directories.size(); ++index) {
    const bool is_gone =
        rename_path(directories[index], under(scratch, std::to_string(index))) || !is_directory(directories[index]);
    throw_if_failed(is_gone ? "" : "Cannot remove " + directories[index]);
  }
  remove_directory(scratch);
}

std::string describe_size(std::uint64_t bytes) {
  constexpr std::uint64_t thousand = 1000;
  if (bytes < thousand * thousand) {
    return std::to_string((bytes + thousand - 1) / thousand) + " kB";
  }
  return std::to_string((bytes + thousand * thousand / 2) / (thousand * thousand)) + " MB";
}

} // namespace cuda_pathfinder::core
