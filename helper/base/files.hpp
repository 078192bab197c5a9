// The disk. Nothing here throws, and nothing opens what is not a regular file, so a FIFO cannot block.
#pragma once

#include "base/name_pattern.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

#include <cstdint>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>

namespace cuda_pathfinder::core {

/// What a path leads to, links followed.
enum class FileType { missing, regular, directory, special, loop, denied };

FileType file_type(const std::string& path);
inline bool is_file(const std::string& path) { return file_type(path) == FileType::regular; }
inline bool is_directory(const std::string& path) { return file_type(path) == FileType::directory; }
bool is_link(const std::string& path);
bool is_executable(const std::string& path);
/// `path` with links resolved; `path` itself where that fails.
std::string real_path(const std::string& path);
/// `path` with the links of its directory resolved and its own name kept.
std::string with_real_directory(const std::string& path);
/// Whether both lead to one file, through symbolic or hard links.
bool same_file(const std::string& left, const std::string& right);
bool same_content(const std::string& left, const std::string& right);
/// The names in a directory, in no order.
Strings list_directory(const std::string& directory);
/// The paths in a directory whose names match `pattern`, highest version first.
Strings list_matching(const std::string& directory, const NamePattern& pattern);
/// Changes whenever the file does; empty where there is none.
std::string file_stamp(const std::string& path);
/// The first `limit` bytes of a file; empty where it cannot be read.
std::string read_start(const std::string& path, std::size_t limit);
/// Replaces the file in one step, and leaves it alone where it already holds `content`.
[[nodiscard]] bool write_file(const std::string& path, std::string_view content);
/// Replaces a directory by one that has these symbolic links, or removes it if there are none.
[[nodiscard]] bool replace_directory_of_links(const std::string& directory,
                                              const std::map<std::string, std::string>& target_by_name);

/// Bounded random access to a file, or to memory.
class Bytes {
public:
  static Bytes of_file(const std::string& path);
  static Bytes of_memory(std::string content);
  Bytes(Bytes&& other) noexcept;
  ~Bytes();

  [[nodiscard]] bool readable() const { return readable_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] bool holds(std::uint64_t offset, std::uint64_t count) const {
    return offset <= size_ && count <= size_ - offset;
  }
  /// Up to `count` bytes, valid until the next read.
  std::string_view read(std::uint64_t offset, std::size_t count);
  /// A little-endian number of `width` bytes; 0 beyond the end.
  std::uint64_t number(std::uint64_t offset, std::size_t width);
  /// A NUL-terminated string of at most 64 KiB.
  std::string c_string(std::uint64_t offset);

private:
  Bytes();

  std::unique_ptr<std::filebuf> file_;
  std::string window_;
  std::uint64_t window_offset_ = 0;
  std::uint64_t size_ = 0;
  bool readable_ = false;
};

} // namespace cuda_pathfinder::core
