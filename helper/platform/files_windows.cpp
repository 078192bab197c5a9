// What files_posix.cpp has, for Windows.
#include "base/files.hpp"

#include "base/native_path.hpp"

namespace cuda_pathfinder::core {

namespace fs = std::filesystem;

FileType file_type(const std::string& path) {
  std::error_code error;
  switch (fs::status(native_path(path), error).type()) {
  case fs::file_type::regular:
    return FileType::regular;
  case fs::file_type::directory:
    return FileType::directory;
  case fs::file_type::not_found:
    return FileType::missing;
  case fs::file_type::none:
    if (error == std::errc::too_many_symbolic_link_levels) {
      return FileType::loop;
    }
    return error == std::errc::permission_denied ? FileType::denied : FileType::missing;
  default:
    return FileType::special;
  }
}

bool is_link(const std::string& path) {
  std::error_code error;
  return fs::is_symlink(native_path(path), error);
}

bool is_executable(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(native_path(path), error);
  const fs::perms anyone = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  return fs::is_regular_file(status) && (status.permissions() & anyone) != fs::perms::none;
}

std::string real_path(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::canonical(native_path(path), error);
  return error ? path : path_text(real);
}

Strings list_directory(const std::string& directory) {
  Strings names;
  std::error_code error;
  for (fs::directory_iterator entry(native_path(directory), error), end; !error && entry != end;
       entry.increment(error)) {
    names.push_back(name_of(path_text(entry->path())));
  }
  return names;
}

} // namespace cuda_pathfinder::core
