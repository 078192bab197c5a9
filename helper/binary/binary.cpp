#include "binary/binary.hpp"

#include "binary/elf.hpp"
#include "binary/pe.hpp"

namespace cuda_pathfinder::core {
namespace {

/// An archive is of the platform of its first object.
Binary read_archive(Bytes& bytes) {
  constexpr std::uint64_t member_header = 60;
  Binary binary;
  binary.format = Binary::Format::archive;
  std::uint64_t at = 8;
  for (int member = 0; member < 8 && at < bytes.size() && !binary.platform; ++member) {
    const int size = Version::parse(bytes.read(at + 48, 10)).major_number();
    if (size < 0 || !bytes.holds(at + member_header, static_cast<std::uint64_t>(size))) {
      binary.defect = "is cut short";
      break;
    }
    const std::string name(trim(bytes.read(at, 16)));
    at += member_header;
    if (bytes.read(at, elf_magic.size()) == elf_magic) {
      binary.platform = elf_platform(bytes, at);
    } else if (name != "/" && name != "//" && name != "/SYM64/") {
      // Import and "big" objects start with 0, 0xFFFF and a version.
      binary.platform = pe_platform(bytes.number(bytes.number(at, 4) == 0xFFFF0000U ? at + 6 : at, 2));
    }
    at += static_cast<std::uint64_t>(size) + static_cast<std::uint64_t>(size % 2);
  }
  return binary;
}

const char* why_unreadable(const std::string& path) {
  switch (file_type(path)) {
  case FileType::missing:
    return is_link(path) ? "is a link to nothing" : "does not exist";
  case FileType::directory:
    return "is a directory";
  case FileType::special:
    return "is not a regular file";
  case FileType::loop:
    return "is a loop of links";
  default:
    return "cannot be read";
  }
}

} // namespace

Binary read_binary(Bytes& bytes) {
  const std::string magic(bytes.read(0, 8));
  if (starts_with(magic, elf_magic)) {
    return read_elf(bytes);
  }
  if (starts_with(magic, "MZ")) {
    return read_pe(bytes);
  }
  if (magic == "!<arch>\n") {
    return read_archive(bytes);
  }
  Binary binary;
  binary.defect = magic.empty() ? "is empty" : "is not a library or program";
  return binary;
}

Binary read_binary(const std::string& path) {
  Bytes bytes = Bytes::of_file(path);
  Binary binary = read_binary(bytes);
  if (!bytes.readable()) {
    binary.defect = why_unreadable(path);
  }
  return binary;
}

Version newest_symbol_release(const std::string& path, const Binary& binary, std::string_view prefix) {
  constexpr std::uint64_t most = 32U << 20U;
  Bytes bytes = Bytes::of_file(path);
  const std::string_view names = bytes.read(binary.names_offset, std::min(binary.names_size, most));
  Version newest;
  for (std::size_t at = names.find(prefix); at != std::string_view::npos; at = names.find(prefix, at + 1)) {
    newest = std::max(newest, Version::parse(names.substr(at + prefix.size(), 16), '_'));
  }
  return newest;
}

Version embedded_release(const std::string& path, std::string_view marker) {
  constexpr std::size_t step = 1U << 18U;
  Bytes bytes = Bytes::of_file(path);
  for (std::uint64_t start = 0; start < std::min<std::uint64_t>(bytes.size(), 1U << 30U); start += step) {
    const std::string_view text = bytes.read(start, step + marker.size() + 16);
    for (std::size_t at = text.find(marker); at < step; at = text.find(marker, at + 1)) {
      const Version release = Version::parse(text.substr(at + marker.size(), 16));
      if (release.has_minor()) {
        return release.release();
      }
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
