#include "platform/file_status.hpp"

#include "platform/windows_text.hpp"

#include <sys/stat.h>
#include <sys/utime.h>

namespace cuda_pathfinder::core {

std::optional<FileStatus> file_status(const std::string& path) {
  struct _stat64 status{};
  if (_wstat64(widen(path).c_str(), &status) != 0) {
    return std::nullopt;
  }
  return FileStatus{static_cast<std::uint64_t>(status.st_size), status.st_mtime, 0, false, true};
}

bool make_executable(const std::string& /*path*/) { return true; }

void set_file_time(const std::string& path, std::int64_t seconds) {
  __utimbuf64 access_and_change{seconds, seconds};
  _wutime64(widen(path).c_str(), &access_and_change);
}

} // namespace cuda_pathfinder::core
