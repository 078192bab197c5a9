#include "fetch/wheel_files.hpp"

#include "base/directory_trees.hpp"
#include "base/files.hpp"
#include "platform/file_status.hpp"

#include <set>
#include <unordered_map>

namespace cuda_pathfinder::core {
namespace {

bool has_fetch_time(const FileStatus& status, const FetchStamp& stamp) {
  return stamp.is_exact ? status.seconds == stamp.seconds && status.nanoseconds == 0 : status.seconds <= stamp.seconds;
}

/// `a`, `a/b` and `a/b/c` for `a/b/c`.
Strings paths_down_to(const std::string& path) {
  Strings paths;
  for (std::size_t slash = path.find('/'); slash != std::string::npos; slash = path.find('/', slash + 1)) {
    paths.push_back(path.substr(0, slash));
  }
  paths.push_back(path);
  return paths;
}

} // namespace

Strings changed_files(const std::string& directory, const std::vector<RecordedFile>& files, const FetchStamp& stamp,
                      const PythonTools& tools) {
  Strings changed;
  std::vector<RecordedFile> touched;
  for (const RecordedFile& file : files) {
    const std::optional<FileStatus> status = file_status(under(directory, file.path));
    if (!status || (!file.size.empty() && std::to_string(status->size) != file.size) ||
        (!status->is_executable && has(stamp.programs, file.path) && !make_executable(under(directory, file.path)))) {
      changed.push_back(file.path);
    } else if (!file.hash.empty() && !has_fetch_time(*status, stamp)) {
      touched.push_back(file);
    }
  }
  const std::vector<FileHash> hashes = tools.hashes_of(directory, texts_of(touched, std::mem_fn(&RecordedFile::path)));
  for (std::size_t index = 0; index < touched.size(); ++index) {
    if (hashes[index].recorded == touched[index].hash) {
      set_file_time(under(directory, touched[index].path), stamp.seconds);
    } else {
      changed.push_back(touched[index].path);
    }
  }
  return changed;
}

void mark_as_unchanged(const std::string& directory, const std::vector<RecordedFile>& files, const FetchStamp& stamp) {
  for (const RecordedFile& file : files) {
    const std::string path = under(directory, file.path);
    if (const std::optional<FileStatus> status = file_status(path); status && !has_fetch_time(*status, stamp)) {
      set_file_time(path, stamp.seconds);
    }
  }
}

std::vector<RecordedFile> hashed_files_in(const std::string& directory, const PythonTools& tools) {
  const Strings paths = files_below(directory);
  const std::vector<FileHash> hashes = tools.hashes_of(directory, paths);
  std::vector<RecordedFile> files;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    files.push_back({paths[index], is_link(under(directory, paths[index])) ? "" : hashes[index].recorded, ""});
  }
  return files;
}

std::string move_wheels_apart(const std::string& target,
                              const std::map<std::string, std::vector<RecordedFile>>& files_by_directory) {
  std::unordered_map<std::string, std::set<const std::string*>> owners_by_path;
  std::unordered_map<std::string, std::set<std::string_view>> hashes_by_path;
  for (const auto& [directory, files] : files_by_directory) {
    for (const RecordedFile& file : files) {
      hashes_by_path[file.path].insert(file.hash);
      for (const std::string& path : paths_down_to(file.path)) {
        owners_by_path[path].insert(&directory);
      }
    }
  }
  for (const auto& [directory, files] : files_by_directory) {
    if (has_any(files, [&](const RecordedFile& file) { return hashes_by_path[file.path].size() > 1; })) {
      continue;
    }
    std::set<std::string> moved;
    for (const RecordedFile& file : files) {
      // One rename moves a whole directory that no other wheel has files in.
      const Strings paths = paths_down_to(file.path);
      const std::string* own =
          first_where(paths, [&](const std::string& path) { return owners_by_path[path].size() == 1; });
      std::string error;
      if (own == nullptr) {
        error = link_file_to(under(target, file.path), under(directory, file.path));
      } else if (moved.insert(*own).second) {
        error = make_directory(parent_of(under(directory, *own)));
        error =
            error.empty() && !rename_path(under(target, *own), under(directory, *own)) ? "Cannot move " + *own : error;
      }
      if (!error.empty()) {
        return error;
      }
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
