// The questions about files that a search asks hundreds of times. std::filesystem would split every path into its
// parts first, which took a quarter of the search's instructions.
#include "base/files.hpp"

#include <cerrno>
#include <cstdlib>
#include <dirent.h>
#include <memory>
#include <sys/stat.h>

namespace cuda_pathfinder::core {

FileType file_type(const std::string& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    if (errno == ELOOP) {
      return FileType::loop;
    }
    return errno == EACCES ? FileType::denied : FileType::missing;
  }
  if (S_ISREG(status.st_mode)) {
    return FileType::regular;
  }
  return S_ISDIR(status.st_mode) ? FileType::directory : FileType::special;
}

bool is_link(const std::string& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode);
}

bool is_executable(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
         (status.st_mode & (S_IXUSR | S_IXGRP | S_IXOTH)) != 0;
}

std::string real_path(const std::string& path) {
  const std::unique_ptr<char, void (*)(void*)> real(realpath(path.c_str(), nullptr), std::free);
  return real ? real.get() : path;
}

Strings list_directory(const std::string& directory) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(directory.c_str()), closedir);
  if (!stream) {
    return {};
  }
  Strings names;
  while (const dirent* entry = readdir(stream.get())) {
    if (const std::string_view name = entry->d_name; name != "." && name != "..") {
      names.emplace_back(name);
    }
  }
  return names;
}

} // namespace cuda_pathfinder::core
