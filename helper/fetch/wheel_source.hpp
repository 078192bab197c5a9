// Gets wheels: from the cache if it has them undamaged, and else from the index.
#pragma once

#include "fetch/fetch_error.hpp"
#include "fetch/fetch_progress.hpp"
#include "fetch/wheel_cache.hpp"

#include <future>

namespace cuda_pathfinder::core {

/// Its functions throw FetchError.
class WheelSource {
public:
  /// The first two must outlive it. `progress_prefix` starts each line that is printed.
  WheelSource(const Machine& the_machine, const Request& the_request, const std::string& progress_prefix);

  /// What get() would return without a download.
  [[nodiscard]] std::optional<CachedWheel> find(const WheelRequirement& requirement, const Platform& platform) const;
  /// Not set only if the cache lacks the wheel and no download is allowed.
  std::optional<CachedWheel> get(const WheelRequirement& requirement, const Platform& platform);
  /// Brings wheels into the cache with one call of the installer. If that fails, get() tells which one is at fault.
  void get_together(const std::vector<WheelRequirement>& requirements, const Platform& platform);
  /// These wheels with the hashes of all their files, if the installer can tell them without a download; else none.
  std::vector<PinnedWheel> with_hashes_from_index(const std::vector<PinnedWheel>& wheels);
  /// Fetches a wheel again if one of its files is missing or has changed.
  void mend(const CachedWheel& wheel);
  /// A site-packages directory that has exactly these wheels, with every file as it was fetched.
  std::string site_with(const std::vector<CachedWheel>& wheels);
  /// The paths of the files in a site that site_with() has returned, or in a conda prefix of the cache.
  [[nodiscard]] Strings files_in(const std::string& site) const;

  const Machine& machine;
  const Request& request;
  FetchProgress progress;
  WheelCache cache;
  const PythonTools tools;

private:
  /// Calls `take` with each wheel, before its scratch directory is removed.
  void download(const std::vector<WheelRequirement>& requirements, const Platform& platform,
                const std::function<void(const DownloadedWheel&)>& take);
  void download_what_is_lacking(const std::vector<WheelRequirement>& requirements, const Platform& platform);

  std::optional<Installer> installer_;
  std::string installers_cache_; ///< empty if nothing has been downloaded since it was last cleared
  std::future<void> clearing_;
  std::vector<CachedWheel> downloaded_;
  std::map<std::string, FetchError> error_by_download_;
  std::map<std::string, Strings> files_by_sound_site_;
};

} // namespace cuda_pathfinder::core
