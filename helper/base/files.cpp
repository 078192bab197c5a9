#include "base/files.hpp"

#include "base/native_path.hpp"
#include "base/version.hpp"

#include <chrono>
#include <filesystem>
#include <fstream>

namespace cuda_pathfinder::core {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t fingerprinted_bytes = 1U << 20U;

Version first_version_in(const std::string& name) {
  return Version::parse(std::string_view(name).substr(std::min(name.find_first_of("0123456789"), name.size())));
}

/// Writes a temporary file beside `path`, and returns its path; empty if that fails.
std::string write_beside(const std::string& path, std::string_view content) {
  std::error_code error;
  fs::create_directories(native_path(parent_of(path)), error);
  std::string scratch = path + "." + std::to_string(std::chrono::steady_clock::now().time_since_epoch().count());
  std::ofstream stream(native_path(scratch), std::ios::binary);
  stream.write(content.data(), static_cast<std::streamsize>(content.size()));
  stream.close();
  if (!stream) {
    remove_file(scratch);
    scratch.clear();
  }
  return scratch;
}

} // namespace

std::string with_real_directory(const std::string& path) { return under(real_path(parent_of(path)), name_of(path)); }

bool same_file(const std::string& left, const std::string& right) {
  std::error_code error;
  return left == right || fs::equivalent(native_path(left), native_path(right), error);
}

bool same_content(const std::string& left, const std::string& right) {
  constexpr std::size_t chunk_size = 1U << 20U;
  Bytes first = Bytes::of_file(left);
  Bytes second = Bytes::of_file(right);
  bool same = first.readable() && second.readable() && first.size() == second.size();
  for (std::uint64_t at = 0; same && at < first.size(); at += chunk_size) {
    same = first.read(at, chunk_size) == second.read(at, chunk_size);
  }
  return same;
}

std::string link_target(const std::string& path) {
  std::error_code error;
  return path_text(fs::read_symlink(native_path(path), error));
}

std::string content_fingerprint(std::string_view start, std::uint64_t size) {
  return digest(start.substr(0, fingerprinted_bytes)) + "-" + std::to_string(size);
}

std::string file_fingerprint(const std::string& path) {
  if (is_link(path)) {
    return digest(link_target(path));
  }
  Bytes bytes = Bytes::of_file(path);
  return content_fingerprint(bytes.read(0, fingerprinted_bytes), bytes.size());
}

Strings list_matching(const std::string& directory, const NamePattern& pattern) {
  Strings names = all_where(list_directory(directory), [&](const std::string& name) { return pattern.matches(name); });
  std::sort(names.begin(), names.end(), [](const std::string& left, const std::string& right) {
    return std::pair(first_version_in(right), right) < std::pair(first_version_in(left), left);
  });
  return texts_of(names, [&](const std::string& name) { return under(directory, name); });
}

Strings files_matching(const std::string& directory, const NamePattern& pattern) {
  if (!pattern.is_exact()) {
    return list_matching(directory, pattern);
  }
  const std::string file = under(directory, pattern.start());
  return file_type(file) == FileType::missing ? Strings() : Strings{file};
}

Strings files_beside(const std::string& file, const NamePattern& pattern) {
  const Strings files = files_matching(parent_of(file), pattern);
  return files.empty() ? files_matching(parent_of(real_path(file)), pattern) : files;
}

std::string file_stamp(const std::string& path) {
  if (is_directory(path)) {
    return "directory";
  }
  if (!is_file(path)) {
    return {};
  }
  std::error_code error;
  const auto changed = fs::last_write_time(native_path(path), error).time_since_epoch().count();
  return real_path(path) + ":" + std::to_string(changed) + ":" +
         std::to_string(fs::file_size(native_path(path), error));
}

std::string read_start(const std::string& path, std::size_t limit) {
  return std::string(Bytes::of_file(path).read(0, limit));
}

bool write_file(const std::string& path, std::string_view content) {
  if (is_file(path) && read_start(path, content.size() + 1) == content) {
    return true;
  }
  const std::string scratch = write_beside(path, content);
  const bool is_written = !scratch.empty() && rename_path(scratch, path);
  remove_file(scratch);
  return is_written;
}

bool write_script(const std::string& path, std::string_view content) {
  if (is_executable(path) && read_start(path, content.size() + 1) == content) {
    return true;
  }
  const std::string scratch = write_beside(path, content);
  std::error_code error;
  fs::permissions(native_path(scratch), fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec,
                  fs::perm_options::add, error);
  const bool is_written = !error && rename_path(scratch, path);
  remove_file(scratch);
  return is_written;
}

bool write_new_file(const std::string& path, std::string_view content) {
  const std::string scratch = write_beside(path, content);
  std::error_code error;
  // Unlike a rename, this never replaces a file. Some file systems have no hard links, though.
  fs::create_hard_link(native_path(scratch), native_path(path), error);
  const bool is_written =
      !error || (error != std::errc::file_exists && file_type(path) == FileType::missing && rename_path(scratch, path));
  remove_file(scratch);
  return is_written;
}

void remove_file(const std::string& path) {
  std::error_code error;
  fs::remove(native_path(path), error);
}

void remove_directory(const std::string& path) {
  std::error_code error;
  fs::remove_all(native_path(path), error);
}

bool make_link(const std::string& path, const std::string& target) {
  std::error_code error;
  fs::create_symlink(native_path(target), native_path(path), error);
  if (error) {
    fs::create_directories(native_path(parent_of(path)), error);
    fs::create_symlink(native_path(target), native_path(path), error);
  }
  return !error;
}

bool rename_path(const std::string& from, const std::string& to) {
  std::error_code error;
  fs::rename(native_path(from), native_path(to), error);
  return !error;
}

bool replace_directory_of_links(const std::string& directory,
                                const std::map<std::string, std::string>& target_by_name) {
  for (const std::string& name : list_directory(directory)) {
    if (is_link(under(directory, name))) {
      remove_file(under(directory, name));
    }
  }
  remove_file(directory);
  for (const auto& [name, target] : target_by_name) {
    // Another configure may have made the same link in the meantime.
    if (!make_link(under(directory, name), target) && !same_file(under(directory, name), target)) {
      return false;
    }
  }
  return true;
}

} // namespace cuda_pathfinder::core
