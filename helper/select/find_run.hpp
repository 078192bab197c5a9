// One pass through the stages: request -> what is installed -> resolution.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Owns the value of each stage. Later ones point into earlier ones, so it can be neither copied nor moved.
struct FindRun {
  /// Follows the active environments, runs the stages, and logs as CUDA_PATHFINDER_LOG_LEVEL asks.
  FindRun(Machine the_machine, Request the_request);
  FindRun(const FindRun&) = delete;
  FindRun& operator=(const FindRun&) = delete;
  ~FindRun() = default;

  /// Adds a warning if the machine's driver cannot run what was selected. The build may be for another machine.
  void warn_about_old_driver();

  Machine machine;
  Request request;
  Inventory inventory;
  Notes& notes = inventory.notes;
  Resolution resolution;
  std::optional<Failure> fetch_failure;
  std::string release_note;               ///< says what decided the release that was fetched; it is among the notes too
  Strings fetched_files;                  ///< all the files of the fetched wheels that it has used
  std::string lines_to_lock;              ///< for what was fetched, and is not in the lock file; empty if none is named
  std::optional<Failure> failed_download; ///< the first, of something that the build can do without
  /// What has become of the lock file. Empty if none is named, or it does not exist and may yet be written.
  std::string lock_note;
};

} // namespace cuda_pathfinder::core
