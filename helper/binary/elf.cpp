#include "binary/elf.hpp"

#include <array>

namespace cuda_pathfinder::core {
namespace {

constexpr std::uint64_t header_size = 64;
constexpr std::uint64_t segment_size = 56;
constexpr std::uint64_t most_elf_entries = 4096;

enum SegmentType : std::uint64_t { pt_load = 1, pt_dynamic = 2, pt_interp = 3, pt_gnu_stack = 0x6474E551 };
enum Tag : std::uint64_t {
  dt_null = 0,
  dt_needed = 1,
  dt_hash = 4,
  dt_strtab = 5,
  dt_symtab = 6,
  dt_strsz = 10,
  dt_syment = 11,
  dt_soname = 14,
  dt_rpath = 15,
  dt_runpath = 29,
  dt_flags_1 = 0x6FFFFFFB,
};
constexpr std::uint64_t flag_nodeflib = 0x800;
constexpr std::uint64_t flag_pie = 0x8000000;

constexpr std::array<std::pair<Arch, std::uint64_t>, 3> elf_machines = {
    {{Arch::x86_64, 62}, {Arch::aarch64, 183}, {Arch::ppc64le, 21}}};

struct Segment {
  std::uint64_t type, offset, address, size;
};

using DynamicEntries = std::vector<std::pair<std::uint64_t, std::uint64_t>>;

void read_dynamic(Bytes& bytes, const Segment& dynamic, const std::vector<Segment>& segments, Binary& binary) {
  DynamicEntries entries;
  for (std::uint64_t at = 0; at + 16 <= dynamic.size && bytes.number(dynamic.offset + at, 8) != dt_null; at += 16) {
    if (entries.size() == most_elf_entries) {
      binary.defect = Defect::bad_dynamic_section;
      return;
    }
    const std::uint64_t tag = bytes.number(dynamic.offset + at, 8);
    entries.emplace_back(tag, bytes.number(dynamic.offset + at + 8, 8));
  }
  for (const auto& [tag, value] : entries) {
    for (const Segment& segment : segments) {
      if (tag == dt_strtab && segment.type == pt_load && value - segment.address < segment.size) {
        binary.names_offset = segment.offset + (value - segment.address);
      }
    }
    binary.names_size = tag == dt_strsz ? value : binary.names_size;
  }
  for (const auto& [tag, value] : entries) {
    if (tag == dt_flags_1) {
      binary.ignores_default_directories = (value & flag_nodeflib) != 0;
      binary.is_library = binary.is_library && (value & flag_pie) == 0;
    } else if (tag != dt_needed && tag != dt_soname && tag != dt_rpath && tag != dt_runpath) {
      continue;
    } else if (binary.names_offset == 0 || value >= binary.names_size) {
      binary.defect = Defect::bad_dynamic_section;
    } else if (tag == dt_needed) {
      binary.needed.push_back(bytes.c_string(binary.names_offset + value));
    } else if (tag == dt_soname) {
      binary.soname = bytes.c_string(binary.names_offset + value);
    } else {
      (tag == dt_rpath ? binary.rpath : binary.runpath) = bytes.c_string(binary.names_offset + value);
    }
  }
}

/// Appends little-endian numbers, each given as {value, width}.
void put(std::string& out, std::initializer_list<std::pair<std::uint64_t, int>> numbers) {
  for (auto [value, width] : numbers) {
    for (; width > 0; --width, value >>= 8U) {
      out += static_cast<char>(value & 0xFFU);
    }
  }
}

} // namespace

Platform elf_platform(Bytes& bytes, std::uint64_t offset) {
  Platform platform{Os::gnu_linux, Arch::other};
  for (const auto& [arch, machine] : elf_machines) {
    if (bytes.number(offset + 4, 1) == 2 && bytes.number(offset + 18, 2) == machine) {
      platform.arch = arch;
    }
  }
  return platform;
}

Binary read_elf(Bytes& bytes) {
  Binary binary;
  binary.format = Binary::Format::elf;
  if (bytes.size() < header_size) {
    binary.defect = Defect::truncated;
    return binary;
  }
  binary.platform = elf_platform(bytes, 0);
  if (binary.platform->arch == Arch::other) {
    return binary;
  }
  const std::uint64_t abi = bytes.number(7, 1);
  const std::uint64_t table = bytes.number(32, 8);
  const std::uint64_t count = bytes.number(56, 2);
  binary.is_library = bytes.number(16, 2) == 3;
  if (bytes.number(5, 2) != 0x0101 || (abi != 0 && abi != 3) || bytes.number(54, 2) != segment_size ||
      count > most_elf_entries) {
    binary.defect = Defect::bad_elf_header;
    return binary;
  }
  std::vector<Segment> segments;
  bool whole = bytes.holds(table, count * segment_size);
  for (std::uint64_t at = table; whole && segments.size() < count; at += segment_size) {
    segments.push_back(
        {bytes.number(at, 4), bytes.number(at + 8, 8), bytes.number(at + 16, 8), bytes.number(at + 32, 8)});
    whole = segments.back().type > pt_interp || bytes.holds(segments.back().offset, segments.back().size);
  }
  if (!whole) {
    binary.defect = Defect::truncated;
    return binary;
  }
  const auto first_of = [&](std::uint64_t type) {
    return std::find_if(segments.begin(), segments.end(), [&](const Segment& segment) { return segment.type == type; });
  };
  if (const auto interpreter = first_of(pt_interp); interpreter != segments.end()) {
    binary.interpreter = bytes.c_string(interpreter->offset);
  }
  if (const auto dynamic = first_of(pt_dynamic); dynamic != segments.end()) {
    read_dynamic(bytes, *dynamic, segments, binary);
  } else {
    binary.is_library = false;
  }
  return binary;
}

std::string write_elf(const EmptyLibrary& library) {
  // Linkers read sections and loaders read segments, so both describe the same three tables.
  std::string names("\0.dynsym\0.dynstr\0.dynamic\0", 26);
  std::string dynamic;
  const auto add_name = [&](std::uint64_t tag, const std::string& name) {
    if (!name.empty()) {
      put(dynamic, {{tag, 8}, {names.size(), 8}});
      names += name + '\0';
    }
  };
  add_name(dt_soname, library.soname);
  add_name(dt_runpath, library.runpath);
  for (const std::string& name : library.needed) {
    add_name(dt_needed, name);
  }
  names.resize((names.size() + 7) / 8 * 8);

  const std::uint64_t hash_at = header_size + 3 * segment_size;
  const std::uint64_t symbols_at = hash_at + 16;
  const std::uint64_t names_at = symbols_at + 24;
  const std::uint64_t dynamic_at = names_at + names.size();
  for (const auto& [tag, value] : DynamicEntries{{dt_hash, hash_at},
                                                 {dt_symtab, symbols_at},
                                                 {dt_syment, 24},
                                                 {dt_strtab, names_at},
                                                 {dt_strsz, names.size()},
                                                 {dt_null, 0}}) {
    put(dynamic, {{tag, 8}, {value, 8}});
  }
  const std::uint64_t end = dynamic_at + dynamic.size();

  std::uint64_t machine = 0;
  for (const auto& entry : elf_machines) {
    machine = entry.first == library.arch ? entry.second : machine;
  }
  const std::uint64_t abi_flags = library.arch == Arch::ppc64le ? 2 : 0;
  std::string out(elf_magic);
  put(out, {{0x010102, 4}, {0, 8}, {3, 2}, {machine, 2}, {1, 4}, {0, 8}, {header_size, 8}, {end, 8}, {abi_flags, 4}});
  put(out, {{header_size, 2}, {segment_size, 2}, {3, 2}, {64, 2}, {4, 2}, {2, 2}});
  const auto segment = [&](std::uint64_t type, std::uint64_t at, std::uint64_t size, std::uint64_t alignment) {
    put(out, {{type, 4}, {6, 4}, {at, 8}, {at, 8}, {at, 8}, {size, 8}, {size, 8}, {alignment, 8}});
  };
  segment(pt_load, 0, end, 0x10000);
  segment(pt_dynamic, dynamic_at, dynamic.size(), 8);
  segment(pt_gnu_stack, 0, 0, 16);
  put(out, {{1, 4}, {1, 4}, {0, 8}, {0, 8}, {0, 8}, {0, 8}}); // an empty hash table and the null symbol
  out += names + dynamic + std::string(64, '\0');
  put(out, {{1, 4}, {11, 4}, {2, 8}, {symbols_at, 8}, {symbols_at, 8}, {24, 8}, {2, 4}, {1, 4}, {8, 8}, {24, 8}});
  put(out, {{9, 4}, {3, 4}, {2, 8}, {names_at, 8}, {names_at, 8}, {names.size(), 8}, {0, 8}, {1, 8}, {0, 8}});
  put(out, {{17, 4}, {6, 4}, {3, 8}, {dynamic_at, 8}, {dynamic_at, 8}, {dynamic.size(), 8}, {2, 8}, {8, 8}, {16, 8}});
  return out;
}

} // namespace cuda_pathfinder::core
