// The fetched wheels, which all builds share. They lie below `fetched` in our cache directory:
//
// - `wheels/<platform>/<name>-<version>-<digest>` is one wheel: its unpacked `files`, its `pin.txt`, and when it was
//   `added`. A compiler from a conda channel is such an entry too. Its `files` are a prefix, which is in no site.
// - `sites/<digest>/site-packages` has hard links to the files of the wheels that one build uses together.
// - `scratch` has what is being made or removed.
// - `lock` is held by whoever changes any of this.
//
// A directory appears or disappears by one rename, and never changes in between. So readers need no lock.
#pragma once

#include "base/machine.hpp"
#include "fetch/requirements.hpp"
#include "platform/file_lock.hpp"

#include <memory>

namespace cuda_pathfinder::core {

struct CachedWheel {
  PinnedWheel pin; ///< the wheel's file had one of these hashes
  Platform platform;
  std::string directory;

  [[nodiscard]] std::string files() const;
  [[nodiscard]] bool is_conda_prefix() const;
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
  /// One that is known to have one of the pin's hashes.
  [[nodiscard]] std::optional<CachedWheel> find(const PinnedWheel& pin, const Platform& platform) const;
  /// The wheels in a site of this cache, or the entry of a prefix in it; none for any other directory.
  [[nodiscard]] std::vector<CachedWheel> wheels_in_site(const std::string& site) const;

  /// Takes the lock, which is then kept, and returns a new empty directory on the cache's file system.
  std::string make_scratch_directory();
  /// Moves an unpacked wheel from a scratch directory into the cache.
  CachedWheel add(const PinnedWheel& pin, const Platform& platform, const std::string& files);
  /// The site-packages directory with exactly these wheels. It is made if it is missing.
  std::string site_with(const std::vector<CachedWheel>& wheels);
  /// Also removes each site that has one of them. Throws UsageError if any of these holds a file of the user's.
  void remove(const std::vector<CachedWheel>& wheels);

private:
  [[nodiscard]] std::vector<CachedWheel> starting_with(const std::string& start, const std::string& platform) const;
  [[nodiscard]] std::optional<CachedWheel> wheel_at(const std::string& relative_path) const;
  void move_into_place(const std::string& scratch, const std::string& directory) const;
  void write_record(const std::string& file, const std::string& content) const;
  void throw_if_failed(const std::string& system_error) const;

  std::string root_;
  std::string scratch_; ///< this process's part of `scratch`
  std::function<void()> on_wait_;
  std::unique_ptr<FileLock> lock_;
};

/// Such as `12 MB`.
std::string describe_size(std::uint64_t bytes);

} // namespace cuda_pathfinder::core
