// What is wrong with a lock file, and what would mend it. `file` is its path.
#pragma once

#include "fetch/fetch_error.hpp"

namespace cuda_pathfinder::core {

/// The command that moves a lock file to the newest release in `range`, or of its own major if that is empty.
std::string lock_update_command(const std::string& file, const std::string& range = "");

namespace fetch_error {

// With `lock_arguments`, `cuda-pathfinder lock` adds what is lacking. `range` is the text of the required releases.

FetchError lock_file_missing(const std::string& file, const std::string& lock_arguments);
FetchError lock_file_empty(const std::string& file, const std::string& lock_arguments);
FetchError lock_file_not_readable(const std::string& file);
FetchError lock_file_not_utf8(const std::string& file);
FetchError lock_file_is_toml(const std::string& file);
/// `fault` is the rest of a sentence that starts with the file.
FetchError lock_file_invalid(const std::string& file, const std::string& fault);
/// `text` is the part of the line that does not have the form `expected`.
FetchError lock_line_invalid(const std::string& file, int line, const std::string& text, const std::string& expected);
FetchError lock_file_has_foreign_wheel(const std::string& file, const std::string& project);
FetchError lock_file_lacks_hash(const std::string& file, const std::string& requirement, const std::string& range);
/// `fault` is a sentence about the lines that do not belong together.
FetchError lock_file_is_mixed(const std::string& file, const std::string& fault, const std::string& range);
FetchError wrong_hash(const std::string& file, const std::string& requirement, const Platform& platform);
FetchError lock_file_lacks_wheel(const std::string& file, const std::string& requirement,
                                 const std::string& lock_arguments);
FetchError lock_file_has_other_version(const std::string& file, const std::string& requirement,
                                       const std::string& locked, const Version& wanted_release);
FetchError lock_file_outside_range(const std::string& file, const Version& locked, const ReleaseRange& range);
FetchError lock_file_of_other_release(const std::string& file, const Version& locked, const Artifact& found);
/// An install that the user has pointed at has another version than the lock file's `requirement`.
FetchError lock_file_is_overridden(const std::string& file, const std::string& requirement, const Artifact& found);

} // namespace fetch_error

} // namespace cuda_pathfinder::core
