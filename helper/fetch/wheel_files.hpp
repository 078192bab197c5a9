// The files of unpacked wheels, as their RECORD lists them: whether they are still the same, and whose each is.
#pragma once

#include "fetch/python_tools.hpp"
#include "installs/layout.hpp"

namespace cuda_pathfinder::core {

/// What tells that a file has not been written since it came into the cache.
struct FetchStamp {
  std::int64_t seconds = 0; ///< from 1970
  /// Each file was given just that time. In a cache of CudaPathfinder 1.0, each has that time or an earlier one.
  bool is_exact = true;
  Strings programs{}; ///< the files that could be run, which an archive may forget
};

/// The paths of those files in `directory` that are missing or differ from their record. This costs the status of each.
/// Only one whose time is not that of fetching is read, and if it is sound, it gets that time back. A program
/// that can no longer be run is mended likewise.
Strings changed_files(const std::string& directory, const std::vector<RecordedFile>& files, const FetchStamp& stamp,
                      const PythonTools& tools);
/// Gives the files the time of fetching.
void mark_as_unchanged(const std::string& directory, const std::vector<RecordedFile>& files, const FetchStamp& stamp);

/// All that is in a directory, with hashes.
std::vector<RecordedFile> hashed_files_in(const std::string& directory, const PythonTools& tools);

/// Moves the wheels that were installed into `target` together, each into its own directory. Wheels that have different
/// files of one name are left out. Returns the system's words for what went wrong; empty on success.
std::string move_wheels_apart(const std::string& target,
                              const std::map<std::string, std::vector<RecordedFile>>& files_by_directory);

} // namespace cuda_pathfinder::core
