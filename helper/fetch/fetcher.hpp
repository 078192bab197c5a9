// Keeps the set of wheels that one search uses, and adds to it: from the cache if it can, and else from the index.
#pragma once

#include "fetch/fetch_error.hpp"
#include "fetch/fetch_progress.hpp"
#include "fetch/installer.hpp"
#include "fetch/wanted_wheels.hpp"
#include "fetch/wheel_cache.hpp"

namespace cuda_pathfinder::core {

/// Its functions throw FetchError.
class Fetcher {
public:
  /// The arguments must outlive it.
  Fetcher(const Machine& machine, const Request& request, FetchProgress& progress);

  /// Takes all the wheels of the lock file if there is one, and else those that earlier calls have selected from.
  void start();
  /// Adds the wheels that a search lacks. Returns whether there is any new one, so that another search is due.
  bool add_what_is_missing(Inventory& inventory, const Resolution& resolution);
  /// Throws if the search has gone to an install of another release, and has left the lock file's wheels aside.
  void check_against_lock_file(const Resolution& resolution) const;
  /// Notes each file that is used in place of a wheel of the lock file, and has another version.
  void note_overridden_pins(const Resolution& resolution, Notes& notes) const;

  /// The directories to search: one for each platform, and the prefix of conda's nvcc.
  Strings sites();
  /// The fetched wheels that the lock file lacks; empty if none is named.
  [[nodiscard]] std::string requirements_to_lock() const;
  /// The CUDA release that the lock file states, or without one the wheels taken so far; unknown if none does.
  [[nodiscard]] Version release() const;
  [[nodiscard]] bool has_lock_file() const { return locked_.has_value(); }
  /// Why wheels that the build can do without were not fetched.
  [[nodiscard]] const std::vector<Failure>& minor_errors() const { return minor_errors_; }
  /// Likewise for conda's nvcc.
  [[nodiscard]] const std::optional<Failure>& compiler_error() const { return compiler_error_; }
  [[nodiscard]] bool has_taken_any() const { return !wheels_.empty(); }

private:
  void adopt_wheels_in(const std::string& site);
  [[nodiscard]] bool has_wheel(const std::string& name, const Platform& platform) const;
  /// Null if the lock file, which must exist, does not have the project.
  [[nodiscard]] const PinnedWheel* locked_pin(const std::string& name) const;
  [[nodiscard]] WheelRequirement requirement_for_release(const std::string& name, const Version& cuda) const;
  [[nodiscard]] WheelRequirement plain_requirement(const WantedWheel& wanted) const;
  [[nodiscard]] std::string lock_arguments(const Resolution& resolution, const WantedWheel& wanted) const;
  void add_locked(const WantedWheel& wanted, const Resolution& resolution);
  void add_unlocked(const WantedWheel& wanted);
  [[nodiscard]] WheelRequirement requirement_named_by(const CachedWheel& metapackage, const WantedWheel& wanted) const;
  void add_compiler(const WantedWheel& wanted);
  void add(const std::optional<CachedWheel>& wheel);
  // These return nothing only if the cache lacks the wheel and no download is allowed.
  std::optional<CachedWheel> get(const PinnedWheel& pin, const Platform& platform);
  std::optional<CachedWheel> get(const WheelRequirement& requirement, const Platform& platform);
  std::optional<CachedWheel> find_or_download(const std::function<std::optional<CachedWheel>()>& find,
                                              Download download);

  const Machine& machine_;
  const Request& request_;
  FetchProgress& progress_;
  ReleaseRange range_;   ///< the required releases, or those of them that suit this machine
  Version best_release_; ///< the newest of those; unknown if the machine sets no limit
  WheelCache cache_;
  std::optional<Installer> installer_;
  std::optional<std::vector<PinnedWheel>> locked_; ///< set if the lock file exists
  Version locked_compiler_;                        ///< the release of its nvcc from conda, if it has one
  std::vector<CachedWheel> wheels_;
  Strings adopted_sites_;
  Strings given_up_; ///< the projects that the build does without
  std::vector<Failure> minor_errors_;
  std::optional<Failure> compiler_error_;
};

} // namespace cuda_pathfinder::core
