// A site-packages directory that has exactly the wheels of one build, as hard links to their files in the cache.
//
// If the cache is read-only, a new site is a copy, in the first of these that can be written: the default cache, the
// build or work directory, a temporary directory.
#pragma once

#include "base/paths.hpp"
#include "fetch/wheel_cache.hpp"

namespace cuda_pathfinder::core {

class WheelSite {
public:
  /// `cache` is where the site lies, which need not be the one that has the wheels. It must outlive this.
  WheelSite(WheelCache& cache, std::vector<CachedWheel> wheels);

  [[nodiscard]] std::string path() const { return under(directory_, "site-packages"); }
  /// The paths of the wheels' files in it.
  [[nodiscard]] Strings files() const;
  /// Whether it is there, with every file as it was fetched.
  [[nodiscard]] bool is_sound(const PythonTools& tools) const;
  /// Makes it, or links again what is missing or has changed. The wheels must be sound. Throws FetchError.
  void make(const PythonTools& tools);

private:
  struct Part {
    CachedWheel wheel;
    std::vector<RecordedFile> files; ///< if several wheels have a file, it is the first one's
  };

  WheelCache& cache_;
  std::vector<Part> parts_;
  std::string manifest_;
  std::string directory_;
  bool has_all_records_ = true;
};

} // namespace cuda_pathfinder::core
