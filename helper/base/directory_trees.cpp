#include "base/directory_trees.hpp"

#include "base/native_path.hpp"

namespace cuda_pathfinder::core {
namespace {

namespace fs = std::filesystem;

} // namespace

std::string make_directory(const std::string& path) {
  std::error_code error;
  fs::create_directories(native_path(path), error);
  return error ? error.message() : "";
}

std::string link_files_into(const std::string& from, const std::string& to) {
  const fs::path source = native_path(from);
  std::error_code error;
  for (fs::recursive_directory_iterator entry(source, error), end; !error && entry != end; entry.increment(error)) {
    const fs::path destination = native_path(to) / entry->path().lexically_relative(source);
    if (entry->is_directory(error)) {
      fs::create_directories(destination, error);
    } else if (!fs::exists(destination, error)) {
      fs::create_hard_link(entry->path(), destination, error);
      if (error) {
        fs::copy_file(entry->path(), destination, error);
      }
    }
    if (error) {
      break;
    }
  }
  return error ? error.message() : "";
}

std::uint64_t size_of_directory(const std::string& path) {
  std::uint64_t size = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(native_path(path), error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code not_a_file;
    const std::uintmax_t own_size = entry->file_size(not_a_file);
    size += not_a_file ? 0 : own_size;
  }
  return size;
}

} // namespace cuda_pathfinder::core
