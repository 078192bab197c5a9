// Why fetching has failed, in words for the user. The codes appear in JSON and must not change.
#pragma once

#include "base/machine.hpp"
#include "model/failure.hpp"

#include <exception>

namespace cuda_pathfinder::core {

struct FetchError : std::exception {
  FetchError(const char* code, const Strings& sentences, const Strings& advice) : failure{code, sentences, advice} {}

  Failure failure;
  std::string installer_output;   ///< set if it is the installer that has failed
  bool is_failed_download = true; ///< false if the same would happen on any machine
};

namespace fetch_error {

constexpr const char* wrong_hash_code = "wrong_hash";
constexpr const char* move_the_cache =
    "set the environment variable CUDA_PATHFINDER_CACHE_DIR to a writable directory that has room.";

/// The `cuda-toolkit` wheel of a release names no version of a project.
FetchError not_in_release(const std::string& project, const Version& release);
FetchError no_cache_directory();
FetchError cache_not_writable(const std::string& directory, const std::string& system_error);
/// `file` is missing or has changed. `reason` says why its package was not fetched again; null if that was not tried.
FetchError cache_damaged(const std::string& package, const std::string& file, const FetchError* reason);

} // namespace fetch_error

} // namespace cuda_pathfinder::core
