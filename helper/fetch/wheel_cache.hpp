// The fetched wheels, which all builds share. They lie below `fetched` in our cache directory:
//
// - `wheels/<platform>/<name>-<version>-<digest>` is one wheel: its unpacked `files`, its `pin.txt`, its `own-hashes`,
//   and when it was `added`. Its `record` lists the files as a wheel's RECORD does, and its `stamp` has the time that
//   they were given and the programs among them. An entry of CudaPathfinder 1.0 has only `files`, `pin.txt` and
//   `added`. A compiler from a conda channel is such an entry too. Its `files` are a prefix, which is in no site.
// - `sites/<digest>/site-packages` has hard links to the files of the wheels that one build uses together.
// - `scratch` has what is being made or removed.
// - `lock` is held by whoever changes any of this.
//
// A directory appears by one rename, and a reader checks each file against its record. So readers need no lock.
#pragma once

#include "fetch/installer.hpp"
#include "fetch/wheel_files.hpp"
#include "platform/file_lock.hpp"

#include <memory>

namespace cuda_pathfinder::core {

struct CachedWheel {
  PinnedWheel pin;
  Strings own_hashes; ///< the wheel's file had one of these
  Platform platform;
  std::string directory;

  [[nodiscard]] std::string files() const;
  [[nodiscard]] bool is_conda_prefix() const;
  /// Its path below `wheels`, as a site's manifest has it.
  [[nodiscard]] std::string key() const;
  /// Empty if its record is missing or cut.
  [[nodiscard]] std::vector<RecordedFile> recorded_files() const;
  [[nodiscard]] FetchStamp stamp() const;
  /// The path of a file that is missing or has changed; empty if there is none.
  [[nodiscard]] std::string damaged_file(const PythonTools& tools) const;
};

/// The functions that change the cache throw FetchError.
class WheelCache {
public:
  /// `cache_directory` may be empty. `on_wait` is called if another process must finish its changes first.
  explicit WheelCache(const std::string& cache_directory, std::function<void()> on_wait = [] {});
  ~WheelCache();

  [[nodiscard]] const std::string& root() const { return root_; }
  /// In the order of their platforms and names.
  [[nodiscard]] std::vector<CachedWheel> all() const;
  /// Of those that fit, the one that came first. So what another project fetches later never changes a build.
  [[nodiscard]] std::optional<CachedWheel> find(const WheelRequirement& requirement, const Platform& platform) const;
  /// The wheels that a site has from this cache, or the entry of a prefix in it; none for any other directory.
  [[nodiscard]] std::vector<CachedWheel> wheels_in_site(const std::string& site) const;

  /// Waits until no other process changes the cache. The lock is kept as long as this object lives.
  void take_lock();
  /// Takes the lock, and returns a new empty directory on the cache's file system.
  std::string make_scratch_directory();
  /// Renames a scratch directory.
  void move_into_place(const std::string& scratch, const std::string& directory) const;
  void throw_if_failed(const std::string& system_error) const;
  void write_record(const std::string& file, const std::string& content) const;

  /// Moves an unpacked wheel from a scratch directory into the cache. `files_of_prefix` is set for conda.
  CachedWheel add(const DownloadedWheel& unpacked, const Platform& platform,
                  const std::vector<RecordedFile>& files_of_prefix = {});
  /// Puts the files of the same wheel, which has been fetched again, in the place of those that the cache has, and of
  /// the hard links to them in every site.
  void restore(const CachedWheel& wheel, const DownloadedWheel& unpacked) const;
  /// Also takes their files out of each site. Throws UsageError if that would remove a file of the user's.
  void remove(const std::vector<CachedWheel>& wheels);

private:
  /// Writes the `record` and the `stamp` of an entry whose files are sound, and gives them that time.
  void record_files(const CachedWheel& wheel, const std::vector<RecordedFile>& files, std::int64_t time) const;
  [[nodiscard]] std::vector<CachedWheel> starting_with(const std::string& start, const std::string& platform) const;
  [[nodiscard]] std::optional<CachedWheel> wheel_at(const std::string& key) const;

  std::string root_;
  std::string scratch_; ///< this process's part of `scratch`
  std::function<void()> on_wait_;
  std::unique_ptr<FileLock> lock_;
};

/// Whether the cache's wheel is one that the requirement allows.
bool satisfies(const CachedWheel& wheel, const WheelRequirement& requirement);

/// Such as `12 MB`.
std::string describe_size(std::uint64_t bytes);

} // namespace cuda_pathfinder::core
