#include "base/paths.hpp"

#include "base/text.hpp"

namespace cuda_pathfinder::core {

std::string under(std::string_view directory, std::string_view relative) {
  std::string path(directory);
  if (relative.empty() || relative == ".") {
    return path;
  }
  if (!ends_with(path, "/")) {
    path += '/';
  }
  if (starts_with(relative, "/")) {
    relative.remove_prefix(1);
  }
  return path.append(relative);
}

std::string parent_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  if (slash == std::string_view::npos) {
    return {};
  }
  // The root keeps its slash, as in "/" and "C:/".
  const bool parent_is_root = slash == 0 || (slash == 2 && path[1] == ':');
  return std::string(path.substr(0, parent_is_root ? slash + 1 : slash));
}

std::string name_of(std::string_view path) { return std::string(path.substr(path.rfind('/') + 1)); }

std::string extension_of(std::string_view path) {
  const std::string name = name_of(path);
  const std::size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : lower(name.substr(dot + 1));
}

std::vector<std::string> directory_and_ancestors(std::string directory) {
  std::vector<std::string> directories;
  while (!directory.empty() && (directories.empty() || directory != directories.back())) {
    directories.push_back(directory);
    directory = parent_of(directory);
  }
  return directories;
}

bool is_absolute(std::string_view path) {
  return starts_with(path, "/") || (path.size() > 2 && path[1] == ':' && path[2] == '/');
}

bool is_system_prefix(std::string_view directory) {
  return ends_with(directory, "/usr") || ends_with(directory, "/usr/local");
}

bool is_within(std::string_view path, std::string_view directory) {
  return !directory.empty() && starts_with(path, directory) &&
         (path.size() == directory.size() || directory.back() == '/' || path[directory.size()] == '/');
}

std::string without_tail(std::string_view path, std::string_view tail) {
  if (path.size() <= tail.size()) {
    return {};
  }
  const std::size_t slash = path.size() - tail.size() - 1;
  if (path[slash] != '/' || !equal_ignoring_case(path.substr(slash + 1), tail)) {
    return {};
  }
  return parent_of(path.substr(0, slash + 1));
}

} // namespace cuda_pathfinder::core
