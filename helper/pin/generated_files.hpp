// Small files that a build needs and no install has. Planning only lists them; the command writes them at the end.
#pragma once

#include "base/paths.hpp"

#include <map>

namespace cuda_pathfinder::core {

/// A directory that is to hold exactly these symbolic links. It is left alone if its path is empty.
struct LinkDirectory {
  std::string path{};
  std::map<std::string, std::string> target_by_name{};
};

struct GeneratedFiles {
  std::string work_directory;
  bool lasts_as_long_as_the_build = false; ///< the work directory is in a build directory, and not in our cache
  std::map<std::string, std::string> content_by_path{};

  LinkDirectory driver_names{}; ///< has the driver's libraries or their stubs
  LinkDirectory run_path{};     ///< has the libraries that CMake's own run path would miss

  /// Adds a file below the work directory, and returns its path.
  std::string add(const std::string& relative_path, std::string content) {
    std::string path = under(work_directory, relative_path);
    content_by_path[path] = std::move(content);
    return path;
  }
};

// These leave a file alone if it has the right content, and throw std::runtime_error if it cannot be written.
void write_or_throw(const std::string& path, const std::string& content);
void write_script_or_throw(const std::string& path, const std::string& content);
void write_generated_files(const GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
