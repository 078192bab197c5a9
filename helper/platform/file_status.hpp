// The size and time of a file. C++17 does not say when its file times begin, so they could not be stored.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace cuda_pathfinder::core {

struct FileStatus {
  std::uint64_t size = 0;
  std::int64_t seconds = 0; ///< from 1970 to its last change
  long nanoseconds = 0;
  bool is_executable = false; ///< never on Windows
  bool is_users_own = true;   ///< always on Windows
};

/// Not set if there is no such file. A symbolic link is not followed.
std::optional<FileStatus> file_status(const std::string& path);
/// Lets everyone run it. Returns whether that was allowed.
bool make_executable(const std::string& path);
/// Sets the time of its last change, if that is allowed.
void set_file_time(const std::string& path, std::int64_t seconds);

} // namespace cuda_pathfinder::core
