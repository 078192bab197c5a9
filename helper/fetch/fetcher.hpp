// Keeps the set of wheels that one search uses, and adds to it what the search lacks.
#pragma once

#include "fetch/lock_text.hpp"
#include "fetch/wanted_wheels.hpp"
#include "fetch/wheel_source.hpp"

namespace cuda_pathfinder::core {

/// Its functions throw FetchError.
class Fetcher {
public:
  /// The source must outlive it.
  explicit Fetcher(WheelSource& source);

  /// Takes all the wheels of the lock file if there is one, and else those that earlier calls have selected from.
  void start();
  /// Adds the wheels that a search lacks. Returns whether there is any new one, so that another search is due.
  bool add_what_is_missing(Inventory& inventory, const Resolution& resolution);

  /// The directories to search: one for each platform, and the prefix of conda's nvcc.
  Strings sites();
  /// For what it has taken, and the lock file lacks; empty if none is named.
  [[nodiscard]] std::string lines_to_lock() const;
  /// The CUDA release that the lock file states, or without one the wheels taken so far; unknown if none does.
  [[nodiscard]] Version release() const;
  /// Set if the lock file exists.
  [[nodiscard]] const std::optional<LockedPackages>& locked() const { return locked_; }
  /// Why wheels that the build can do without were not fetched.
  [[nodiscard]] const std::vector<FetchError>& minor_errors() const { return minor_errors_; }
  /// Likewise for conda's nvcc.
  [[nodiscard]] const std::optional<FetchError>& compiler_error() const { return compiler_error_; }
  [[nodiscard]] bool has_taken_any() const { return !wheels_.empty(); }

private:
  void adopt_wheels_in(const std::string& site);
  [[nodiscard]] bool has_wheel(const std::string& name, const Platform& platform) const;
  /// Null if there is no lock file, or it does not have the project.
  [[nodiscard]] const PinnedWheel* locked_pin(const std::string& name) const;
  [[nodiscard]] bool must_be_locked(const WantedWheel& wanted) const;
  [[nodiscard]] bool is_still_wanted(const WantedWheel& wanted) const;
  [[nodiscard]] WheelRequirement requirement_for_release(const std::string& name, const Version& cuda) const;
  [[nodiscard]] WheelRequirement plain_requirement(const WantedWheel& wanted) const;
  [[nodiscard]] WheelRequirement metapackage_requirement(const WantedWheel& wanted) const;
  WheelRequirement requirement_named_by(const CachedWheel& metapackage, const WantedWheel& wanted);
  WheelRequirement unlocked_requirement(const WantedWheel& wanted);
  std::string metadata_of(const CachedWheel& metapackage);
  void get_together(const std::vector<WantedWheel>& wanted);
  void add_wanted(const WantedWheel& wanted, const Resolution& resolution);
  void add_locked(const WantedWheel& wanted, const Resolution& resolution);
  void add_unlocked(const WantedWheel& wanted);
  void add_compiler(const WantedWheel& wanted);
  void add(const std::optional<CachedWheel>& wheel);

  WheelSource& source_;
  const Machine& machine_;
  const Request& request_;
  ReleaseRange range_;   ///< the required releases, or those of them that suit this machine
  Version best_release_; ///< the newest of those; unknown if the machine sets no limit
  std::optional<LockedPackages> locked_;
  std::vector<CachedWheel> wheels_;
  Strings adopted_sites_;
  Strings given_up_; ///< the projects that the build does without
  std::vector<FetchError> minor_errors_;
  std::optional<FetchError> compiler_error_;
};

} // namespace cuda_pathfinder::core
