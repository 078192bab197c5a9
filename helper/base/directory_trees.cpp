#include "base/directory_trees.hpp"

#include "base/files.hpp"
#include "base/native_path.hpp"
#include "base/paths.hpp"

#include <random>

namespace cuda_pathfinder::core {
namespace {

namespace fs = std::filesystem;

} // namespace

std::string make_directory(const std::string& path) {
  std::error_code error;
  fs::create_directories(native_path(path), error);
  return error ? error.message() : "";
}

bool can_write_in(const std::string& directory) {
  const std::string probe = under(directory, "probe." + std::to_string(std::random_device()()));
  const bool is_written = !directory.empty() && write_file(probe, "");
  remove_file(probe);
  return is_written;
}

std::string private_temporary_directory(const std::string& name) {
  std::error_code error;
  const fs::path directory = fs::temp_directory_path(error) / name;
  if (error || is_link(path_text(directory)) || !make_directory(path_text(directory)).empty()) {
    return {};
  }
  fs::permissions(directory, fs::perms::owner_all, error);
  return error ? "" : path_text(directory);
}

std::string link_file_to(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::create_hard_link(native_path(from), native_path(to), error);
  if (error) {
    make_directory(parent_of(to));
    remove_file(to);
    fs::create_hard_link(native_path(from), native_path(to), error);
  }
  return error ? copy_file_to(from, to) : "";
}

std::uint64_t size_of_directory(const std::string& path) {
  std::uint64_t size = 0;
  for (const std::string& file : files_below(path)) {
    size += Bytes::of_file(under(path, file)).size();
  }
  return size;
}

Strings files_below(const std::string& directory) {
  Strings files;
  for (const std::string& name : list_directory(directory)) {
    if (const std::string path = under(directory, name); is_link(path) || !is_directory(path)) {
      files.push_back(name);
    } else {
      for (const std::string& file : files_below(path)) {
        files.push_back(under(name, file));
      }
    }
  }
  std::sort(files.begin(), files.end());
  return files;
}

void remove_files_below(const std::string& directory, const Strings& files) {
  for (const std::string& file : files) {
    for (const std::string& path : directory_and_ancestors(file)) {
      remove_file(under(directory, path));
    }
  }
}

std::string copy_file_to(const std::string& from, const std::string& to) {
  const std::string scratch = to + "." + std::to_string(std::random_device()());
  std::error_code error;
  make_directory(parent_of(to));
  if (std::filesystem::copy_file(native_path(from), native_path(scratch), error)) {
    std::filesystem::rename(native_path(scratch), native_path(to), error);
  }
  remove_file(scratch);
  return error ? error.message() : "";
}

} // namespace cuda_pathfinder::core
