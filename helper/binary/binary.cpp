#include "binary/binary.hpp"

#include "binary/elf.hpp"
#include "binary/pe.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view archive_magic = "!<arch>\n";
/// Enough characters for any version number that follows a marker.
constexpr std::size_t longest_version = 16;

/// The platform of the Windows object file at `offset`.
Platform coff_platform(Bytes& bytes, std::uint64_t offset) {
  // Import objects and "big" objects start with 0, 0xFFFF and a version, and have the machine type after those.
  if (bytes.number(offset, 4) == 0xFFFF0000U) {
    return pe_platform(bytes.number(offset + 6, 2));
  }
  return pe_platform(bytes.number(offset, 2));
}

/// Reads a static library. Its platform is that of its first object file.
Binary read_archive(Bytes& bytes) {
  constexpr int most_members = 8;
  constexpr std::uint64_t member_header_size = 60;
  Binary binary;
  binary.format = Binary::Format::archive;
  std::uint64_t header = archive_magic.size();
  for (int member = 0; member < most_members && header < bytes.size() && !binary.platform; ++member) {
    const std::uint64_t content = header + member_header_size;
    const int size = Version::parse(bytes.read(header + 48, 10)).major_number();
    if (size < 0 || !bytes.holds(content, static_cast<std::uint64_t>(size))) {
      binary.defect = truncated_file;
      break;
    }
    const std::string name(trim(bytes.read(header, 16)));
    const bool is_index = name == "/" || name == "//" || name == "/SYM64/";
    if (bytes.read(content, elf::magic.size()) == elf::magic) {
      binary.platform = elf_platform(bytes, content);
    } else if (!is_index) {
      binary.platform = coff_platform(bytes, content);
    }
    // Each member starts at an even offset.
    header = content + static_cast<std::uint64_t>(size) + static_cast<std::uint64_t>(size % 2);
  }
  return binary;
}

Defect why_unreadable(const std::string& path) {
  switch (file_type(path)) {
  case FileType::missing:
    return is_link(path) ? "is a broken symbolic link" : "does not exist";
  case FileType::directory:
    return "is a directory";
  case FileType::special:
    return "is not a regular file";
  case FileType::loop:
    return loop_of_links;
  default:
    return unreadable_file;
  }
}

/// The names of a file's dynamic symbols, each after a null character.
std::string_view symbol_names(Bytes& bytes, const Binary& binary) {
  constexpr std::uint64_t most_bytes = 32U << 20U;
  return bytes.read(binary.names_offset, std::min(binary.names_size, most_bytes));
}

} // namespace

Binary read_binary(Bytes& bytes) {
  const std::string magic(bytes.read(0, archive_magic.size()));
  if (starts_with(magic, elf::magic)) {
    return read_elf(bytes);
  }
  if (starts_with(magic, "MZ")) {
    return read_pe(bytes);
  }
  if (magic == archive_magic) {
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

bool has_symbol_with_prefix(const std::string& path, const Binary& binary, std::string_view prefix) {
  Bytes bytes = Bytes::of_file(path);
  const std::string_view names = symbol_names(bytes, binary);
  const std::string start = '\0' + std::string(prefix);
  for (std::size_t at = names.find(start); at != std::string_view::npos; at = names.find(start, at + 1)) {
    if (const std::string_view next = names.substr(at + start.size(), 1); lower(next) != next) {
      return true;
    }
  }
  return false;
}

bool has_symbol(const std::string& path, const Binary& binary, std::string_view name) {
  Bytes bytes = Bytes::of_file(path);
  return contains(symbol_names(bytes, binary), std::string(name) + '\0');
}

Version newest_symbol_release(const std::string& path, const Binary& binary, std::string_view prefix) {
  Bytes bytes = Bytes::of_file(path);
  const std::string_view names = symbol_names(bytes, binary);
  Version newest;
  for (std::size_t at = names.find(prefix); at != std::string_view::npos; at = names.find(prefix, at + 1)) {
    newest = std::max(newest, Version::parse(names.substr(at + prefix.size(), longest_version), '_'));
  }
  return newest;
}

Version release_after_banner(const std::string& path, std::string_view banner) {
  constexpr std::size_t chunk_size = 1U << 18U;
  constexpr std::uint64_t most_bytes = 1U << 30U;
  Bytes bytes = Bytes::of_file(path);
  for (std::uint64_t start = 0; start < std::min(bytes.size(), most_bytes); start += chunk_size) {
    // The chunks overlap, so that a banner at the end of one is read whole.
    const std::string_view text = bytes.read(start, chunk_size + banner.size() + longest_version);
    for (std::size_t at = text.find(banner); at < chunk_size; at = text.find(banner, at + 1)) {
      const Version release = Version::parse(text.substr(at + banner.size(), longest_version));
      if (release.has_minor()) {
        return release.release();
      }
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
