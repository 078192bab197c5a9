#include "binary/archive.hpp"

namespace cuda_pathfinder::core {
namespace {

/// A member's header has `<name>/`, or `/<offset>` into the table of long names.
std::string name_of_member(Bytes& bytes, const std::string& in_header, std::uint64_t long_names) {
  constexpr std::size_t longest_path = 4096;
  if (!starts_with(in_header, "/")) {
    return in_header.substr(0, in_header.find('/'));
  }
  const std::string_view text =
      bytes.read(long_names + std::strtoull(in_header.c_str() + 1, nullptr, 10), longest_path);
  return std::string(text.substr(0, text.find("/\n")));
}

} // namespace

std::vector<ArchiveMember> archive_members(Bytes& bytes) {
  constexpr std::uint64_t header_size = 60;
  const std::string magic(bytes.read(0, 8));
  std::vector<ArchiveMember> members;
  if (!is_one_of(magic, {"!<arch>\n", "!<thin>\n"})) {
    return members;
  }
  std::uint64_t long_names = 0;
  for (std::uint64_t header = magic.size(); bytes.holds(header, header_size);) {
    const std::string name(trim(bytes.read(header, 16)));
    const FilePart part{header + header_size,
                        std::strtoull(std::string(bytes.read(header + 48, 10)).c_str(), nullptr, 10)};
    const bool is_index = is_one_of(name, {"/", "//", "/SYM64/"});
    long_names = name == "//" ? part.offset : long_names;
    header = part.offset;
    const bool is_thin = magic == "!<thin>\n" && !is_index;
    if (!is_thin && !bytes.holds(part.offset, part.size)) {
      break;
    }
    header += is_thin ? 0 : part.size + part.size % 2;
    if (!is_index) {
      members.push_back({is_thin ? FilePart{0, part.size} : part, name_of_member(bytes, name, long_names), is_thin});
    }
  }
  return members;
}

} // namespace cuda_pathfinder::core
