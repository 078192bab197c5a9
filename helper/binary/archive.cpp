#include "binary/archive.hpp"

namespace cuda_pathfinder::core {

std::vector<ArchiveMember> archive_members(Bytes& bytes) {
  constexpr std::uint64_t header_size = 60;
  constexpr std::size_t longest_path = 4096;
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
    if (magic == "!<thin>\n" && !is_index) {
      const std::uint64_t offset = long_names + std::strtoull(name.c_str() + (name.empty() ? 0 : 1), nullptr, 10);
      const std::string_view path = bytes.read(offset, longest_path);
      members.push_back({{0, part.size}, std::string(path.substr(0, path.find("/\n")))});
    } else if (bytes.holds(part.offset, part.size)) {
      append(members, is_index ? std::vector<ArchiveMember>() : std::vector<ArchiveMember>{{part}});
      header += part.size + part.size % 2;
    } else {
      break;
    }
  }
  return members;
}

} // namespace cuda_pathfinder::core
