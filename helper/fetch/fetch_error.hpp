// Why fetching has failed. The codes appear in JSON and must not change. fetch/fetch_message.cpp has the words.
#pragma once

#include "base/machine.hpp"
#include "base/one_of.hpp"
#include "fetch/requirements.hpp"

#include <exception>

namespace cuda_pathfinder::core {

namespace fetch_error {

struct NoInstaller {
  static constexpr const char* code = "no_installer";
};
struct InstallerFailed {
  static constexpr const char* code = "fetch_failed";
  std::string installer;
  std::string requirement;
  ChildResult result;
};
/// The `cuda-toolkit` wheel of a release names no version of a project.
struct NotInRelease {
  static constexpr const char* code = "fetch_failed";
  std::string project;
  Version release;
};
struct CacheNotWritable {
  static constexpr const char* code = "cache_not_writable";
  std::string directory; ///< empty if the user has no cache directory
  std::string system_error;
};
struct LockFileInvalid {
  static constexpr const char* code = "lock_file_invalid";
  enum class Fault { not_readable, not_pinned, no_hash, unknown_project, two_versions };
  std::string file;
  Fault fault;
  std::string requirement{};
};
struct WrongHash {
  static constexpr const char* code = "wrong_hash";
  std::string file;
  std::string requirement;
  Platform platform;
};
struct LockFileLacksWheel {
  static constexpr const char* code = "lock_file_outdated";
  std::string file;
  std::string requirement;
  std::string locked;         ///< the version of that project which the file has instead, if any
  std::string lock_arguments; ///< with these, `cuda-pathfinder lock` adds what is lacking
};
struct LockFileOutsideRange {
  static constexpr const char* code = "lock_file_outdated";
  std::string file;
  Version locked;
  ReleaseRange range;
};
struct LockFileOfOtherRelease {
  static constexpr const char* code = "lock_file_outdated";
  std::string file;
  Version locked;
  std::string found_file;
  Version found;
};

} // namespace fetch_error

struct FetchErrorReason
    : OneOf<fetch_error::NoInstaller, fetch_error::InstallerFailed, fetch_error::NotInRelease,
            fetch_error::CacheNotWritable, fetch_error::LockFileInvalid, fetch_error::WrongHash,
            fetch_error::LockFileLacksWheel, fetch_error::LockFileOutsideRange, fetch_error::LockFileOfOtherRelease> {
  using OneOf::OneOf;
};

struct FetchError : std::exception {
  explicit FetchError(FetchErrorReason why) : reason(std::move(why)) {}

  FetchErrorReason reason;
};

} // namespace cuda_pathfinder::core
