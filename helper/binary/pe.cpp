#include "binary/pe.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::uint64_t most_pe_entries = 4096;
constexpr std::uint64_t most_exports = 65536;

/// Where the fields of a 64-bit PE header are, counted from its signature.
namespace pe_header {
constexpr std::uint64_t machine = 4;
constexpr std::uint64_t section_count = 6;
constexpr std::uint64_t optional_header_size = 20;
constexpr std::uint64_t characteristics = 22;
constexpr std::uint64_t optional_header = 24;
constexpr std::uint64_t table_count = 132;
constexpr std::uint64_t tables = 136;
} // namespace pe_header

enum PeTable : std::uint64_t { export_table = 0, import_table = 1, delayed_import_table = 13 };

/// A PE file refers to its own parts by their addresses in memory. This turns those into offsets in the file.
class PeImage {
public:
  explicit PeImage(Bytes& bytes) : bytes_(bytes), header_(bytes.number(0x3C, 4)) { is_complete_ = read_sections(); }

  /// Whether the file has a PE header and all of its sections.
  [[nodiscard]] bool is_complete() const { return is_complete_ && header_field(0, 4) == 0x4550; } // "PE"

  [[nodiscard]] std::uint64_t header_field(std::uint64_t field, std::size_t width) const {
    return bytes_.number(header_ + field, width);
  }

  /// An address that is in no section gives the end of the file, where every read finds nothing.
  [[nodiscard]] std::uint64_t offset_of(std::uint64_t address) const {
    for (const Section& section : sections_) {
      if (address != 0 && address - section.address < section.size) {
        return section.offset + (address - section.address);
      }
    }
    return bytes_.size();
  }

  [[nodiscard]] std::uint64_t offset_of_table(PeTable table) const {
    if (table >= header_field(pe_header::table_count, 4)) {
      return bytes_.size();
    }
    return offset_of(header_field(pe_header::tables + table * 8, 4));
  }

  [[nodiscard]] FilePart section_named(std::string_view name) const {
    const Section* found = first_where(sections_, [&](const Section& section) { return section.name == name; });
    return found != nullptr ? FilePart{found->offset, found->size} : FilePart();
  }

  /// The string whose address is stored at `offset`. No name in a PE file is longer than 4 KiB.
  [[nodiscard]] std::string name_at(std::uint64_t offset) const {
    const std::string_view text = bytes_.read(offset_of(bytes_.number(offset, 4)), 4096);
    return std::string(text.substr(0, text.find('\0')));
  }

private:
  struct Section {
    std::string name;
    std::uint64_t address;
    std::uint64_t size;
    std::uint64_t offset;
  };

  /// Returns false if the table or a section goes beyond the end of the file.
  bool read_sections() {
    constexpr std::uint64_t entry_size = 40;
    const std::uint64_t count = header_field(pe_header::section_count, 2);
    const std::uint64_t table = header_ + pe_header::optional_header + header_field(pe_header::optional_header_size, 2);
    if (count > most_pe_entries || !bytes_.holds(table, count * entry_size)) {
      return false;
    }
    for (std::uint64_t at = table; sections_.size() < count; at += entry_size) {
      Section& section = sections_.emplace_back();
      section.name = bytes_.read(at, 8);
      section.address = bytes_.number(at + 12, 4);
      section.size = bytes_.number(at + 16, 4);
      section.offset = bytes_.number(at + 20, 4);
      if (!bytes_.holds(section.offset, section.size)) {
        return false;
      }
    }
    return true;
  }

  Bytes& bytes_;
  std::uint64_t header_;
  std::vector<Section> sections_;
  bool is_complete_ = false;
};

/// Adds the DLLs that a table of imports names. Each entry has the address of its DLL's name at `name_field`.
void read_imports(const PeImage& image, PeTable table, std::uint64_t entry_size, std::uint64_t name_field,
                  Strings& names) {
  for (std::uint64_t at = image.offset_of_table(table); names.size() < most_pe_entries; at += entry_size) {
    std::string name = image.name_at(at + name_field);
    if (name.empty()) {
      break;
    }
    names.push_back(std::move(name));
  }
}

} // namespace

Platform pe_platform(std::uint64_t machine) {
  if (machine == 0x8664) {
    return {Os::windows, Arch::x86_64};
  }
  if (machine == 0xAA64) {
    return {Os::windows, Arch::aarch64};
  }
  return {Os::windows, Arch::other};
}

Binary read_pe(Bytes& bytes) {
  constexpr std::uint64_t is_dll_flag = 0x2000;
  Binary binary;
  binary.format = Binary::Format::pe;
  const PeImage image(bytes);
  if (!image.is_complete()) {
    binary.defect = truncated_file;
    return binary;
  }
  binary.platform = pe_platform(image.header_field(pe_header::machine, 2));
  binary.is_library = (image.header_field(pe_header::characteristics, 2) & is_dll_flag) != 0;
  if (binary.platform->arch == Arch::other) {
    return binary;
  }
  read_imports(image, import_table, /*entry_size=*/20, /*name_field=*/12, binary.needed);
  read_imports(image, delayed_import_table, /*entry_size=*/32, /*name_field=*/4, binary.needed);
  // A PE file has no single table of names. The names of its symbols follow the tables that refer to them.
  binary.names_offset = std::min(image.offset_of_table(export_table), image.offset_of_table(import_table));
  binary.names_size = 1U << 20U;
  return binary;
}

FilePart find_pe_section(Bytes& bytes, std::string_view name) {
  if (bytes.read(0, 2) != "MZ") {
    return {};
  }
  const PeImage image(bytes);
  return image.is_complete() ? image.section_named(name) : FilePart();
}

Strings read_pe_exports(Bytes& bytes) {
  const PeImage image(bytes);
  const std::uint64_t table = image.offset_of_table(export_table);
  const std::uint64_t count = std::min(bytes.number(table + 24, 4), most_exports);
  const std::uint64_t name_addresses = image.offset_of(bytes.number(table + 32, 4));
  Strings names;
  for (std::uint64_t index = 0; index < count && bytes.holds(name_addresses + index * 4, 4); ++index) {
    names.push_back(image.name_at(name_addresses + index * 4));
  }
  return names;
}

} // namespace cuda_pathfinder::core
