// Why fetching has failed, in words for the user. The codes appear in JSON and must not change.
#pragma once

#include "base/machine.hpp"
#include "model/failure.hpp"

#include <exception>

namespace cuda_pathfinder::core {

struct FetchError : std::exception {
  FetchError(const char* code, const Strings& sentences, const Strings& advice) : failure{code, sentences, advice} {}

  Failure failure;
  std::string installer_output; ///< set if it is the installer that has failed
};

namespace fetch_error {

constexpr const char* wrong_hash_code = "wrong_hash";

FetchError no_installer();
FetchError installer_failed(const std::string& installer, const std::string& requirement, const ChildResult& result);
/// `reasons` say why py-rattler could not take the place of one.
FetchError no_conda_client(const std::string& requirement, const Strings& reasons);
FetchError conda_client_failed(const std::string& client, const std::string& requirement, const ChildResult& result,
                               bool is_locked);
/// The `cuda-toolkit` wheel of a release names no version of a project.
FetchError not_in_release(const std::string& project, const Version& release);
FetchError no_cache_directory();
FetchError cache_not_writable(const std::string& directory, const std::string& system_error);

// In the rest, `file` is the lock file.

FetchError lock_file_not_readable(const std::string& file);
/// `fault` is the rest of a sentence that starts with the file.
FetchError lock_file_invalid(const std::string& file, const std::string& fault);
FetchError wrong_hash(const std::string& file, const std::string& requirement, const Platform& platform);
/// With `lock_arguments`, `cuda-pathfinder lock` adds what is lacking.
FetchError lock_file_lacks_wheel(const std::string& file, const std::string& requirement,
                                 const std::string& lock_arguments);
FetchError lock_file_has_other_version(const std::string& file, const std::string& requirement,
                                       const std::string& locked);
FetchError lock_file_outside_range(const std::string& file, const Version& locked, const ReleaseRange& range);
FetchError lock_file_of_other_release(const std::string& file, const Version& locked, const Artifact& found);

} // namespace fetch_error

} // namespace cuda_pathfinder::core
