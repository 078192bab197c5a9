// Random access to the bytes of a file, without reading all of it. A read beyond the end gives nothing, so the
// parsers that use this cannot overrun a damaged file.
#pragma once

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>

namespace cuda_pathfinder::core {

class Bytes {
public:
  /// Only a regular file is opened. Anything else is not readable(), and has no bytes.
  static Bytes of_file(const std::string& path);
  /// The same for `size` bytes from `start` on, as far as the file has them.
  static Bytes of_file(const std::string& path, std::uint64_t start, std::uint64_t size);
  static Bytes of_memory(std::string content);
  Bytes(Bytes&& other) noexcept;
  ~Bytes();

  [[nodiscard]] bool readable() const { return readable_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// Whether there are `count` bytes at `offset`.
  [[nodiscard]] bool holds(std::uint64_t offset, std::uint64_t count) const {
    return offset <= size_ && count <= size_ - offset;
  }
  /// Up to `count` bytes. The view is valid until the next read.
  std::string_view read(std::uint64_t offset, std::size_t count);
  /// A little-endian number of `width` bytes, or 0 if they are not all there.
  std::uint64_t number(std::uint64_t offset, std::size_t width);
  /// A string that ends in NUL, cut off at 64 KiB.
  std::string c_string(std::uint64_t offset);
  /// Reads `count` bytes from `offset` on in pieces, until `accepts` returns true for one. Each piece reaches `overlap`
  /// bytes into the next, so a text of that length is whole in one of them.
  bool has_piece(std::uint64_t offset, std::uint64_t count, std::size_t overlap,
                 const std::function<bool(std::string_view)>& accepts);

private:
  Bytes();
  void fill_window(std::uint64_t offset, std::size_t count);

  std::unique_ptr<std::filebuf> file_;
  std::string window_; ///< the part of the file that was read last
  std::uint64_t window_offset_ = 0;
  std::uint64_t start_ = 0;
  std::uint64_t size_ = 0;
  bool readable_ = false;
};

} // namespace cuda_pathfinder::core
