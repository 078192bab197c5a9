#include "platform/file_status.hpp"

#include <array>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace cuda_pathfinder::core {

std::optional<FileStatus> file_status(const std::string& path) {
  static const uid_t user = geteuid();
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) {
    return std::nullopt;
  }
  return FileStatus{static_cast<std::uint64_t>(status.st_size), status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                    S_ISREG(status.st_mode) && (status.st_mode & S_IXUSR) != 0, status.st_uid == user};
}

bool make_executable(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && chmod(path.c_str(), status.st_mode | S_IXUSR | S_IXGRP | S_IXOTH) == 0;
}

void set_file_time(const std::string& path, std::int64_t seconds) {
  const std::array<timespec, 2> access_and_change{{{0, UTIME_OMIT}, {seconds, 0}}};
  utimensat(AT_FDCWD, path.c_str(), access_and_change.data(), AT_SYMLINK_NOFOLLOW);
}

} // namespace cuda_pathfinder::core
