#include "base/bytes.hpp"

#include "base/native_path.hpp"

#include <algorithm>
#include <fstream>

namespace cuda_pathfinder::core {

Bytes::Bytes() = default;
Bytes::Bytes(Bytes&& other) noexcept = default;
Bytes::~Bytes() = default;

Bytes Bytes::of_file(const std::string& path) {
  Bytes bytes;
  std::error_code error;
  const std::filesystem::path file = native_path(path);
  // This fails for anything but a regular file, so a FIFO is never opened.
  const std::uint64_t size = std::filesystem::file_size(file, error);
  if (error) {
    return bytes;
  }
  bytes.file_ = std::make_unique<std::filebuf>();
  bytes.file_->pubsetbuf(nullptr, 0); // the window is the only buffer
  if (bytes.file_->open(file, std::ios::in | std::ios::binary) != nullptr) {
    bytes.readable_ = true;
    bytes.size_ = size;
  }
  return bytes;
}

Bytes Bytes::of_file(const std::string& path, std::uint64_t start, std::uint64_t size) {
  Bytes bytes = of_file(path);
  bytes.start_ = std::min(start, bytes.size_);
  bytes.size_ = std::min(size, bytes.size_ - bytes.start_);
  return bytes;
}

Bytes Bytes::of_memory(std::string content) {
  Bytes bytes;
  bytes.window_ = std::move(content);
  bytes.size_ = bytes.window_.size();
  bytes.readable_ = true;
  return bytes;
}

void Bytes::fill_window(std::uint64_t offset, std::size_t count) {
  constexpr std::size_t smallest_read = 2048;
  window_offset_ = offset;
  window_.resize(std::max(count, smallest_read));
  file_->pubseekpos(static_cast<std::streamoff>(start_ + offset));
  try {
    const std::streamsize received = file_->sgetn(window_.data(), static_cast<std::streamsize>(window_.size()));
    window_.resize(static_cast<std::size_t>(received));
  } catch (const std::exception&) { // an input error counts as the end of the file
    window_.clear();
  }
}

std::string_view Bytes::read(std::uint64_t offset, std::size_t count) {
  if (offset >= size_) {
    return {};
  }
  const std::uint64_t available = std::min<std::uint64_t>(count, size_ - offset);
  if (offset < window_offset_ || offset + available > window_offset_ + window_.size()) {
    fill_window(offset, available);
  }
  return std::string_view(window_).substr(offset - window_offset_, available);
}

std::uint64_t Bytes::number(std::uint64_t offset, std::size_t width) {
  const std::string_view data = read(offset, width);
  if (data.size() != width) {
    return 0;
  }
  std::uint64_t value = 0;
  for (auto byte = data.rbegin(); byte != data.rend(); ++byte) {
    value = value << 8U | static_cast<unsigned char>(*byte);
  }
  return value;
}

std::string Bytes::c_string(std::uint64_t offset) {
  // Nearly all strings are short, so try a small read first.
  std::string_view data = read(offset, 128);
  if (data.find('\0') == std::string_view::npos) {
    data = read(offset, 1U << 16U);
  }
  return std::string(data.substr(0, data.find('\0')));
}

bool Bytes::has_piece(std::uint64_t offset, std::uint64_t count, std::size_t overlap,
                      const std::function<bool(std::string_view)>& accepts) {
  constexpr std::size_t piece_size = 4U << 20U;
  for (std::uint64_t done = 0; done < count && holds(offset, done); done += piece_size) {
    if (accepts(read(offset + done, std::min<std::uint64_t>(piece_size + overlap, count - done)))) {
      return true;
    }
  }
  return false;
}

} // namespace cuda_pathfinder::core
