#include "base/files.hpp"

#include "base/native_path.hpp"
#include "base/version.hpp"

#include <chrono>
#include <filesystem>
#include <fstream>

namespace cuda_pathfinder::core {
namespace {

namespace fs = std::filesystem;

Version first_version_in(const std::string& name) {
  return Version::parse(std::string_view(name).substr(std::min(name.find_first_of("0123456789"), name.size())));
}

} // namespace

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

std::string with_real_directory(const std::string& path) { return under(real_path(parent_of(path)), name_of(path)); }

bool same_file(const std::string& left, const std::string& right) {
  std::error_code error;
  return left == right || fs::equivalent(native_path(left), native_path(right), error);
}

bool same_content(const std::string& left, const std::string& right) {
  constexpr std::size_t step = 1U << 20U;
  Bytes first = Bytes::of_file(left);
  Bytes second = Bytes::of_file(right);
  bool same = first.readable() && second.readable() && first.size() == second.size();
  for (std::uint64_t at = 0; same && at < first.size(); at += step) {
    same = first.read(at, step) == second.read(at, step);
  }
  return same;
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

Strings list_matching(const std::string& directory, const NamePattern& pattern) {
  Strings names;
  for (const std::string& name : list_directory(directory)) {
    if (pattern.matches(name)) {
      names.push_back(name);
    }
  }
  std::sort(names.begin(), names.end(), [](const std::string& left, const std::string& right) {
    return std::pair(first_version_in(right), right) < std::pair(first_version_in(left), left);
  });
  Strings paths;
  for (const std::string& name : names) {
    paths.push_back(under(directory, name));
  }
  return paths;
}

std::string file_stamp(const std::string& path) {
  if (!is_file(path)) {
    return is_directory(path) ? "directory" : "";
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
  std::error_code error;
  fs::create_directories(native_path(parent_of(path)), error);
  const auto now = std::chrono::steady_clock::now().time_since_epoch().count();
  const fs::path scratch = native_path(path + "." + std::to_string(now));
  std::ofstream stream(scratch, std::ios::binary);
  stream.write(content.data(), static_cast<std::streamsize>(content.size()));
  stream.close();
  if (stream) {
    fs::rename(scratch, native_path(path), error);
  }
  const bool written = stream && !error;
  fs::remove(scratch, error);
  return written;
}

bool replace_directory_of_links(const std::string& directory,
                                const std::map<std::string, std::string>& target_by_name) {
  std::error_code error;
  fs::remove_all(native_path(directory), error);
  for (const auto& [name, target] : target_by_name) {
    fs::create_directories(native_path(directory), error);
    fs::create_symlink(native_path(target), native_path(under(directory, name)), error);
    // Another configure may have made the same link in the meantime.
    if (error && !same_file(under(directory, name), target)) {
      return false;
    }
  }
  return true;
}

Bytes::Bytes() = default;
Bytes::Bytes(Bytes&& other) noexcept = default;
Bytes::~Bytes() = default;

Bytes Bytes::of_file(const std::string& path) {
  Bytes bytes;
  std::error_code error;
  const fs::path file = native_path(path);
  const std::uint64_t size = fs::file_size(file, error); // fails for all but regular files
  if (!error) {
    bytes.file_ = std::make_unique<std::filebuf>();
    bytes.file_->pubsetbuf(nullptr, 0);
    bytes.readable_ = bytes.file_->open(file, std::ios::in | std::ios::binary) != nullptr;
    bytes.size_ = bytes.readable_ ? size : 0;
  }
  return bytes;
}

Bytes Bytes::of_memory(std::string content) {
  Bytes bytes;
  bytes.window_ = std::move(content);
  bytes.size_ = bytes.window_.size();
  bytes.readable_ = true;
  return bytes;
}

std::string_view Bytes::read(std::uint64_t offset, std::size_t count) {
  if (offset >= size_) {
    return {};
  }
  const std::uint64_t wanted = std::min<std::uint64_t>(count, size_ - offset);
  if (offset < window_offset_ || offset + wanted > window_offset_ + window_.size()) {
    window_offset_ = offset;
    window_.resize(std::max<std::size_t>(wanted, 2048));
    file_->pubseekpos(static_cast<std::streamoff>(offset));
    try {
      window_.resize(
          static_cast<std::size_t>(file_->sgetn(window_.data(), static_cast<std::streamsize>(window_.size()))));
    } catch (const std::exception&) { // an input error reads as the end of the file
      window_.clear();
    }
  }
  return std::string_view(window_).substr(offset - window_offset_, wanted);
}

std::uint64_t Bytes::number(std::uint64_t offset, std::size_t width) {
  const std::string_view data = read(offset, width);
  std::uint64_t value = 0;
  for (std::size_t i = data.size() == width ? width : 0; i > 0; --i) {
    value = value << 8U | static_cast<unsigned char>(data[i - 1]);
  }
  return value;
}

std::string Bytes::c_string(std::uint64_t offset) {
  std::string_view data = read(offset, 128);
  if (data.find('\0') == std::string_view::npos) {
    data = read(offset, 1U << 16U);
  }
  return std::string(data.substr(0, data.find('\0')));
}

} // namespace cuda_pathfinder::core
