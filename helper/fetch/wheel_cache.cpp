#include "fetch/wheel_cache.hpp"

#include "base/directory_trees.hpp"
#include "base/files.hpp"
#include "base/usage_error.hpp"
#include "fetch/fetch_error.hpp"
#include "fetch/lock_text.hpp"
#include "installs/conda.hpp"
#include "installs/layout.hpp"
#include "installs/wheel_names.hpp"
#include "installs/wheel_records.hpp"
#include "platform/file_status.hpp"

#include <set>
#include <utility>

namespace cuda_pathfinder::core {
namespace {

constexpr std::size_t cache_record_size_limit = 64U << 10U;

std::string time_as_text() {
  return std::to_string(std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count());
}

std::string time_of_adding(const CachedWheel& wheel) {
  return read_start(under(wheel.directory, "added"), cache_record_size_limit);
}

constexpr std::string_view end_of_record = "\n\n";
constexpr const char* scratch_marker = "made-by-cuda-pathfinder";

std::vector<RecordedFile> files_of_wheels_in(const std::string& site) {
  std::vector<RecordedFile> files;
  WheelRecords records(site);
  for (const InstalledWheel& wheel : records.all()) {
    for (RecordedFile& file : files_in_record(wheel.listing())) {
      // pip writes the path of a script as if the site were two levels further down.
      file.path = replace_all(file.path, "../", "");
      files.push_back(std::move(file));
    }
  }
  return files;
}

/// Throws unless `directory` holds only `own_files` and, below `site`, the recorded files of these wheels.
void require_only_our_files(const std::string& directory, const std::string& site,
                            const std::vector<CachedWheel>& wheels, const Strings& own_files) {
  std::set<std::string> ours(own_files.begin(), own_files.end());
  ours.insert(under(site, ".lock")); // uv's
  for (const CachedWheel& wheel : wheels) {
    for (const RecordedFile& file : wheel.recorded_files()) {
      ours.insert(under(site, file.path));
    }
  }
  const Strings others = all_where(files_below(directory), [&](const std::string& file) {
    // Not every installer writes these, and a wheel may have been fetched again by another.
    const bool is_of_installer =
        ends_with(parent_of(file), ".dist-info") &&
        is_one_of(name_of(file), {"INSTALLER", "REQUESTED", "direct_url.json", "uv_cache.json"});
    return ours.count(file) == 0 && !is_of_installer;
  });
  if (!others.empty()) {
    throw files_in_the_way("the cache's directory", directory, others);
  }
}

/// The files that `wheels` have, and `others` do not.
Strings files_only_of(const std::vector<CachedWheel>& wheels, const std::vector<CachedWheel>& others) {
  std::set<std::string> paths;
  for (const CachedWheel& wheel : wheels) {
    for (const RecordedFile& file : wheel.recorded_files()) {
      paths.insert(file.path);
    }
  }
  for (const CachedWheel& other : others) {
    for (const RecordedFile& file : other.recorded_files()) {
      paths.erase(file.path);
    }
  }
  return {paths.begin(), paths.end()};
}

} // namespace

std::string CachedWheel::files() const { return under(directory, "files"); }

bool CachedWheel::is_conda_prefix() const { return is_file(under(directory, cached_file_list)); }

std::string CachedWheel::key() const { return under(platform.text(), name_of(directory)); }

std::vector<RecordedFile> CachedWheel::recorded_files() const {
  if (!is_file(under(directory, "stamp"))) {
    return files_of_wheels_in(files());
  }
  const std::string record = read_start(under(directory, "record"), record_size_limit);
  return files_in_record(ends_with(record, end_of_record) ? record : "");
}

FetchStamp CachedWheel::stamp() const {
  constexpr int decimal = 10;
  constexpr std::size_t digits_of_seconds = 10;
  const Strings stamp = lines(read_start(under(directory, "stamp"), record_size_limit));
  if (stamp.empty()) {
    return {std::strtoll(time_of_adding(*this).substr(0, digits_of_seconds).c_str(), nullptr, decimal), false};
  }
  return {std::strtoll(stamp.front().c_str(), nullptr, decimal), true, {stamp.begin() + 1, stamp.end()}};
}

std::string CachedWheel::damaged_file(const PythonTools& tools) const {
  const std::vector<RecordedFile> recorded = recorded_files();
  if (recorded.empty()) {
    return under(directory, "record");
  }
  const Strings changed = changed_files(files(), recorded, stamp(), tools);
  return changed.empty() ? "" : under(files(), changed.front());
}

bool satisfies(const CachedWheel& wheel, const WheelRequirement& requirement) {
  const auto is_not_allowed = [&](const std::string& hash) { return !has(requirement.hashes, hash); };
  return wheel.pin.name == requirement.name && requirement.admits(Version::parse(wheel.pin.version)) &&
         (requirement.exact.empty() || wheel.pin.version == requirement.exact) &&
         (requirement.hashes.empty() || !has_any(wheel.own_hashes, is_not_allowed));
}

WheelCache::WheelCache(const std::string& cache_directory, std::function<void()> on_wait)
    : root_(cache_directory.empty() ? "" : under(cache_directory, "fetched")), on_wait_(std::move(on_wait)) {}

WheelCache::~WheelCache() { remove_directory(scratch_); }

std::optional<CachedWheel> WheelCache::wheel_at(const std::string& key) const {
  const std::string directory = under(root_, "wheels/" + key);
  const std::string file = under(directory, "pin.txt");
  const std::optional<Platform> platform = Platform::parse(name_of(parent_of(directory)));
  try {
    const std::vector<PinnedWheel> pins = parse_lock(read_start(file, cache_record_size_limit), file).wheels;
    if (platform && pins.size() == 1 && !pins.front().hashes.empty()) {
      const Strings own = lines(read_start(under(directory, "own-hashes"), cache_record_size_limit));
      return CachedWheel{pins.front(), own.empty() ? pins.front().hashes : own, *platform, directory};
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
    if (satisfies(wheel, requirement) && (!first || time_of_adding(wheel) < time_of_adding(*first))) {
      first = wheel;
    }
  }
  return first;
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

void WheelCache::take_lock() {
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
}

std::string WheelCache::make_scratch_directory() {
  take_lock();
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

void WheelCache::record_files(const CachedWheel& wheel, const std::vector<RecordedFile>& files,
                              std::int64_t time) const {
  Strings record;
  Strings stamp{std::to_string(time)};
  for (const RecordedFile& file : files) {
    const std::string path = under(wheel.files(), file.path);
    const FileStatus status = file_status(path).value_or(FileStatus());
    record.push_back(file.path + "," + file.hash + "," +
                     (file.hash.empty() && is_link(path) ? "" : std::to_string(status.size)));
    if (status.is_executable) {
      stamp.push_back(file.path);
    }
    set_file_time(path, time);
  }
  write_record(under(wheel.directory, "record"), join(record, "\n").append(end_of_record));
  write_record(under(wheel.directory, "stamp"), join(stamp, "\n"));
}

CachedWheel WheelCache::add(const DownloadedWheel& unpacked, const Platform& platform,
                            const std::vector<RecordedFile>& files_of_prefix) {
  const PinnedWheel& pin = unpacked.pin;
  // The name is the same whichever installer has fetched the file, and so is the path that programs are pinned to.
  const std::string key =
      under(platform.text(), pin.name + "-" + pin.version + "-" +
                                 digest(requirements_text({{pin.name, pin.version, unpacked.own_hashes}})));
  CachedWheel wheel{pin, unpacked.own_hashes, platform, make_scratch_directory()};
  throw_if_failed(rename_path(unpacked.files, wheel.files()) ? "" : "Cannot move the files of " + pin.name);
  // An even second in the past is a time that every file system and archive can keep, and that no later change gives.
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  const std::int64_t file_time = std::chrono::duration_cast<std::chrono::seconds>(now).count() / 2 * 2 - 2;
  record_files(wheel, files_of_prefix.empty() ? files_of_wheels_in(wheel.files()) : files_of_prefix, file_time);
  write_record(under(wheel.directory, "pin.txt"), requirements_text({pin}));
  write_record(under(wheel.directory, "own-hashes"), join(wheel.own_hashes, "\n"));
  write_record(under(wheel.directory, "added"), time_as_text());
  if (!files_of_prefix.empty()) {
    write_record(under(wheel.directory, cached_file_list), join(files_below(wheel.directory), "\n"));
  }

  const std::string scratch = std::exchange(wheel.directory, under(root_, "wheels/" + key));
  if (is_directory(wheel.directory) && !wheel_at(key)) {
    remove({wheel});
  }
  move_into_place(scratch, wheel.directory);
  return wheel;
}

void WheelCache::restore(const CachedWheel& wheel, const DownloadedWheel& unpacked) const {
  const std::vector<RecordedFile> files = files_of_wheels_in(unpacked.files);
  const Strings sites = texts_of(list_directory(under(root_, "sites")), [&](const std::string& name) {
    return under(root_, "sites/" + name + "/site-packages");
  });
  for (const RecordedFile& file : files) {
    const std::string path = under(wheel.files(), file.path);
    // Programs may be pinned to any site, and a hard link there would keep the damaged file.
    const Strings linked =
        all_where(sites, [&](const std::string& site) { return same_file(under(site, file.path), path); });
    throw_if_failed(make_directory(parent_of(path)));
    throw_if_failed(rename_path(under(unpacked.files, file.path), path) ? "" : "Cannot replace " + path);
    for (const std::string& site : linked) {
      throw_if_failed(link_file_to(path, under(site, file.path)));
    }
  }
  record_files(wheel, files, wheel.stamp().seconds);
}

void WheelCache::remove(const std::vector<CachedWheel>& wheels) {
  if (wheels.empty()) {
    return;
  }
  const std::string scratch = make_scratch_directory();
  const Strings keys = texts_of(wheels, std::mem_fn(&CachedWheel::key));
  const auto is_removed = [&](const CachedWheel& wheel) { return has(keys, wheel.key()); };
  // A site stays while it has another wheel, since programs may be pinned to that.
  std::map<std::string, Strings> files_by_site;
  Strings directories;
  for (const std::string& name : list_directory(under(root_, "sites"))) {
    const std::string site = under(root_, "sites/" + name + "/site-packages");
    const std::vector<CachedWheel> going = all_where(wheels_in_site(site), is_removed);
    const std::vector<CachedWheel> staying = all_where(wheels_in_site(site), std::not_fn(is_removed));
    if (!going.empty() && !staying.empty()) {
      files_by_site[site] = files_only_of(going, staying);
    } else if (!going.empty()) {
      require_only_our_files(parent_of(site), "site-packages", going, {under("site-packages", fetched_site_manifest)});
      directories.push_back(parent_of(site));
    }
  }
  for (const CachedWheel& wheel : wheels) {
    Strings own_files = lines(read_start(under(wheel.directory, cached_file_list), record_size_limit));
    append(own_files, {"pin.txt", "own-hashes", "added", "record", "stamp", cached_file_list});
    require_only_our_files(wheel.directory, "files", {wheel}, own_files);
    directories.push_back(wheel.directory);
  }
  for (const auto& [site, files] : files_by_site) {
    remove_files_below(site, files);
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
