#include "binary/elf.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::uint64_t most_elf_entries = 4096;

/// Where the fields of the ELF header are.
namespace elf_header {
constexpr std::uint64_t file_class = 4;
constexpr std::uint64_t byte_order = 5;
constexpr std::uint64_t version = 6;
constexpr std::uint64_t os_abi = 7;
constexpr std::uint64_t type = 16;
constexpr std::uint64_t machine = 18;
constexpr std::uint64_t segment_table = 32;
constexpr std::uint64_t section_table = 40;
constexpr std::uint64_t segment_header_size = 54;
constexpr std::uint64_t segment_count = 56;
constexpr std::uint64_t section_count = 60;
constexpr std::uint64_t section_of_names = 62;
} // namespace elf_header

struct ElfSegment {
  std::uint64_t type;
  std::uint64_t offset;  ///< in the file
  std::uint64_t address; ///< in memory
  std::uint64_t size;    ///< in the file
};

/// Whether glibc would accept the header.
bool has_valid_elf_header(Bytes& bytes) {
  constexpr std::uint64_t system_v_abi = 0;
  constexpr std::uint64_t gnu_abi = 3;
  const std::uint64_t abi = bytes.number(elf_header::os_abi, 1);
  return bytes.number(elf_header::byte_order, 1) == elf::little_endian &&
         bytes.number(elf_header::version, 1) == elf::current_version && (abi == system_v_abi || abi == gnu_abi) &&
         bytes.number(elf_header::segment_header_size, 2) == elf::segment_header_size &&
         bytes.number(elf_header::segment_count, 2) <= most_elf_entries;
}

/// Not set if the table, or a segment that the dynamic linker reads, goes beyond the end of the file.
std::optional<std::vector<ElfSegment>> read_segments(Bytes& bytes) {
  const std::uint64_t table = bytes.number(elf_header::segment_table, 8);
  const std::uint64_t count = bytes.number(elf_header::segment_count, 2);
  if (!bytes.holds(table, count * elf::segment_header_size)) {
    return std::nullopt;
  }
  std::vector<ElfSegment> segments;
  for (std::uint64_t index = 0; index < count; ++index) {
    const std::uint64_t at = table + index * elf::segment_header_size;
    ElfSegment& segment = segments.emplace_back();
    segment.type = bytes.number(at, 4);
    segment.offset = bytes.number(at + 8, 8);
    segment.address = bytes.number(at + 16, 8);
    segment.size = bytes.number(at + 32, 8);
    if (segment.type <= elf::pt_interp && !bytes.holds(segment.offset, segment.size)) {
      return std::nullopt;
    }
  }
  return segments;
}

const ElfSegment* first_segment(const std::vector<ElfSegment>& segments, elf::SegmentType type) {
  return first_where(segments, [&](const ElfSegment& segment) { return segment.type == type; });
}

/// Not set if there are too many.
std::optional<std::vector<elf::DynamicEntry>> read_dynamic_entries(Bytes& bytes, const ElfSegment& dynamic) {
  std::vector<elf::DynamicEntry> entries;
  for (std::uint64_t at = 0; at + elf::dynamic_entry_size <= dynamic.size; at += elf::dynamic_entry_size) {
    const std::uint64_t tag = bytes.number(dynamic.offset + at, 8);
    if (tag == elf::dt_null) {
      break;
    }
    if (entries.size() == most_elf_entries) {
      return std::nullopt;
    }
    entries.push_back({tag, bytes.number(dynamic.offset + at + 8, 8)});
  }
  return entries;
}

/// The offset in the file of what is at `address` in memory, or 0 if no segment has it.
std::uint64_t file_offset_of(std::uint64_t address, const std::vector<ElfSegment>& segments) {
  std::uint64_t offset = 0;
  for (const ElfSegment& segment : segments) {
    if (segment.type == elf::pt_load && address - segment.address < segment.size) {
      offset = segment.offset + (address - segment.address);
    }
  }
  return offset;
}

/// Stores an entry whose value is an offset into the table of names.
void read_name_entry(Bytes& bytes, const elf::DynamicEntry& entry, Binary& binary) {
  if (binary.names_offset == 0 || entry.value >= binary.names_size) {
    binary.defect = "has a damaged dynamic section";
    return;
  }
  const std::string name = bytes.c_string(binary.names_offset + entry.value);
  if (entry.tag == elf::dt_needed) {
    binary.needed.push_back(name);
  } else if (entry.tag == elf::dt_soname) {
    binary.soname = name;
  } else if (entry.tag == elf::dt_rpath) {
    binary.rpath = name;
  } else {
    binary.runpath = name;
  }
}

void read_dynamic_section(Bytes& bytes, const ElfSegment& dynamic, const std::vector<ElfSegment>& segments,
                          Binary& binary) {
  constexpr std::uint64_t flag_no_default_directories = 0x800;
  constexpr std::uint64_t flag_position_independent_program = 0x8000000;
  const std::optional<std::vector<elf::DynamicEntry>> entries = read_dynamic_entries(bytes, dynamic);
  if (!entries) {
    binary.defect = "has a damaged dynamic section";
    return;
  }
  // The table of names must be located first, since it may be listed after the entries that use it.
  for (const auto& [tag, value] : *entries) {
    if (tag == elf::dt_strtab) {
      binary.names_offset = file_offset_of(value, segments);
    } else if (tag == elf::dt_strsz) {
      binary.names_size = value;
    } else if (tag == elf::dt_flags_1) {
      binary.ignores_default_directories = (value & flag_no_default_directories) != 0;
      binary.is_library = binary.is_library && (value & flag_position_independent_program) == 0;
    }
  }
  for (const elf::DynamicEntry& entry : *entries) {
    if (entry.tag == elf::dt_needed || entry.tag == elf::dt_soname || entry.tag == elf::dt_rpath ||
        entry.tag == elf::dt_runpath) {
      read_name_entry(bytes, entry, binary);
    }
  }
}

/// Where each section's header starts.
std::vector<std::uint64_t> section_headers(Bytes& bytes) {
  const std::uint64_t table = bytes.number(elf_header::section_table, 8);
  // C++ gives each inline function a section. A count that the ELF header cannot hold is the first section's size,
  // of which the lower half is read, so that the table's size cannot overflow.
  const std::uint64_t short_count = bytes.number(elf_header::section_count, 2);
  const std::uint64_t count = short_count != 0 || table == 0 ? short_count : bytes.number(table + 32, 4);
  std::vector<std::uint64_t> headers;
  if (bytes.read(0, elf::magic.size()) == elf::magic && bytes.holds(table, count * elf::section_header_size)) {
    for (std::uint64_t index = 0; index < count; ++index) {
      headers.push_back(table + index * elf::section_header_size);
    }
  }
  return headers;
}

FilePart section_at(Bytes& bytes, std::uint64_t header) {
  const FilePart section{bytes.number(header + 24, 8), bytes.number(header + 32, 8)};
  return bytes.holds(section.offset, section.size) ? section : FilePart();
}

} // namespace

Platform elf_platform(Bytes& bytes, std::uint64_t offset) {
  const bool is_64_bit = bytes.number(offset + elf_header::file_class, 1) == elf::class_64;
  const std::uint64_t machine = bytes.number(offset + elf_header::machine, 2);
  const Processor* known = first_where(processors, [&](const Processor& each) { return each.elf_machine == machine; });
  return {Os::gnu_linux, is_64_bit && known != nullptr ? known->arch : Arch::other};
}

FilePart find_elf_section(Bytes& bytes, std::string_view name) {
  // This index says that the real one, which is too large for the ELF header, is in the first section's header.
  constexpr std::uint64_t extended_index = 0xFFFF;
  const std::uint64_t table = bytes.number(elf_header::section_table, 8);
  const std::uint64_t short_index = bytes.number(elf_header::section_of_names, 2);
  const std::uint64_t index = short_index == extended_index ? bytes.number(table + 40, 4) : short_index;
  const std::uint64_t names = bytes.number(table + index * elf::section_header_size + 24, 8);
  const std::vector<std::uint64_t> headers = section_headers(bytes);
  // The headers and their names lie apart, so taking them in turns would read the file twice for each section.
  std::vector<std::uint64_t> name_offsets(headers.size());
  std::transform(headers.begin(), headers.end(), name_offsets.begin(),
                 [&](std::uint64_t header) { return names + bytes.number(header, 4); });
  for (std::size_t section = 0; section < headers.size(); ++section) {
    if (bytes.c_string(name_offsets[section]) == name) {
      return section_at(bytes, headers[section]);
    }
  }
  return {};
}

ElfSymbolTable find_elf_symbols(Bytes& bytes) {
  constexpr std::uint64_t type_of_symbols = 2;
  const std::vector<std::uint64_t> headers = section_headers(bytes);
  // Compilers write it among the last.
  for (auto header = headers.rbegin(); header != headers.rend(); ++header) {
    if (bytes.number(*header + 4, 4) == type_of_symbols) {
      const std::uint64_t names = bytes.number(*header + 40, 4);
      return {section_at(bytes, *header), names < headers.size() ? section_at(bytes, headers[names]) : FilePart{}};
    }
  }
  return {};
}

std::vector<FilePart> loaded_elf_sections(Bytes& bytes, ElfContent content) {
  constexpr std::uint64_t type_of_program = 1;
  constexpr std::uint64_t flag_loaded = 2;
  constexpr std::uint64_t flag_code = 4;
  const std::uint64_t flags = content == ElfContent::data ? flag_loaded | flag_code : flag_loaded;
  std::vector<FilePart> sections;
  for (const std::uint64_t header : section_headers(bytes)) {
    if (bytes.number(header + 4, 4) == type_of_program && (bytes.number(header + 8, 8) & flags) == flag_loaded) {
      sections.push_back(section_at(bytes, header));
    }
  }
  return sections;
}

Binary read_elf(Bytes& bytes) {
  Binary binary;
  binary.format = Binary::Format::elf;
  if (bytes.size() < elf::header_size) {
    binary.defect = truncated_file;
    return binary;
  }
  binary.platform = elf_platform(bytes, 0);
  if (binary.platform->arch == Arch::other) {
    return binary;
  }
  binary.is_library = bytes.number(elf_header::type, 2) == elf::type_shared_object;
  if (!has_valid_elf_header(bytes)) {
    const bool is_object = bytes.number(elf_header::type, 2) == elf::type_object_file;
    binary.defect = is_object ? "is an object file, which is not linked yet" : "has a damaged ELF header";
    return binary;
  }
  const std::optional<std::vector<ElfSegment>> segments = read_segments(bytes);
  if (!segments) {
    binary.defect = truncated_file;
    return binary;
  }
  if (const ElfSegment* interpreter = first_segment(*segments, elf::pt_interp)) {
    binary.interpreter = bytes.c_string(interpreter->offset);
  }
  if (const ElfSegment* dynamic = first_segment(*segments, elf::pt_dynamic)) {
    read_dynamic_section(bytes, *dynamic, *segments, binary);
    binary.dynamic_section = {dynamic->offset, dynamic->size};
  } else {
    binary.is_library = false;
  }
  return binary;
}

} // namespace cuda_pathfinder::core
