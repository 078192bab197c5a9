#include "binary/pe.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::uint64_t most_pe_entries = 4096;
constexpr std::uint64_t most_exports = 65536;

enum Table : std::uint64_t { export_table = 0, import_table = 1, delayed_import_table = 13 };

/// Turns the addresses in a PE file into offsets.
class PeImage {
public:
  explicit PeImage(Bytes& bytes) : bytes_(bytes), header_(bytes.number(0x3C, 4)) {
    const std::uint64_t count = bytes.number(header_ + 6, 2);
    std::uint64_t at = header_ + 24 + bytes.number(header_ + 20, 2);
    whole_ = count <= most_pe_entries && bytes.holds(at, count * 40);
    for (; whole_ && sections_.size() < count; at += 40) {
      sections_.push_back({bytes.number(at + 12, 4), bytes.number(at + 16, 4), bytes.number(at + 20, 4)});
      whole_ = bytes.holds(sections_.back().offset, sections_.back().size);
    }
  }

  [[nodiscard]] std::uint64_t header() const { return header_; }
  [[nodiscard]] bool whole() const { return whole_; }

  /// The end of the file for an address in no section, where every read gives nothing.
  [[nodiscard]] std::uint64_t offset_of(std::uint64_t address) const {
    for (const Section& section : sections_) {
      if (address != 0 && address - section.address < section.size) {
        return section.offset + (address - section.address);
      }
    }
    return bytes_.size();
  }

  [[nodiscard]] std::uint64_t table(Table index) const {
    const bool present = index < bytes_.number(header_ + 132, 4);
    return offset_of(present ? bytes_.number(header_ + 136 + index * 8, 4) : 0);
  }

  /// The string whose address stands at `offset`. No name in a PE file is longer than 4 KiB.
  [[nodiscard]] std::string name_at(std::uint64_t offset) const {
    const std::string_view text = bytes_.read(offset_of(bytes_.number(offset, 4)), 4096);
    return std::string(text.substr(0, text.find('\0')));
  }

private:
  struct Section {
    std::uint64_t address, size, offset;
  };

  Bytes& bytes_;
  std::uint64_t header_;
  std::vector<Section> sections_;
  bool whole_;
};

} // namespace

Platform pe_platform(std::uint64_t machine) {
  if (machine == 0x8664) {
    return {Os::windows, Arch::x86_64};
  }
  return {Os::windows, machine == 0xAA64 ? Arch::aarch64 : Arch::other};
}

Binary read_pe(Bytes& bytes) {
  Binary binary;
  binary.format = Binary::Format::pe;
  const PeImage image(bytes);
  if (bytes.number(image.header(), 4) != 0x4550 || !image.whole()) {
    binary.defect = Defect::truncated;
    return binary;
  }
  binary.platform = pe_platform(bytes.number(image.header() + 4, 2));
  binary.is_library = (bytes.number(image.header() + 22, 2) & 0x2000U) != 0;
  if (binary.platform->arch == Arch::other) {
    return binary;
  }
  const auto read_imports = [&](Table table, std::uint64_t entry_size, std::uint64_t name_field) {
    for (std::uint64_t at = image.table(table); binary.needed.size() < most_pe_entries; at += entry_size) {
      std::string name = image.name_at(at + name_field);
      if (name.empty()) {
        break;
      }
      binary.needed.push_back(std::move(name));
    }
  };
  read_imports(import_table, 20, 12);
  read_imports(delayed_import_table, 32, 4);
  // Symbol names follow their table.
  binary.names_offset = std::min(image.table(export_table), image.table(import_table));
  binary.names_size = 1U << 20U;
  return binary;
}

Strings read_pe_exports(Bytes& bytes) {
  const PeImage image(bytes);
  const std::uint64_t table = image.table(export_table);
  const std::uint64_t count = std::min(bytes.number(table + 24, 4), most_exports);
  const std::uint64_t addresses = image.offset_of(bytes.number(table + 32, 4));
  Strings names;
  for (std::uint64_t index = 0; index < count && bytes.holds(addresses + index * 4, 4); ++index) {
    names.push_back(image.name_at(addresses + index * 4));
  }
  return names;
}

} // namespace cuda_pathfinder::core
