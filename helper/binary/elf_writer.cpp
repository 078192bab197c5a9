#include "binary/elf_writer.hpp"

#include "base/bytes.hpp"
#include "binary/elf_format.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Appends little-endian numbers to a string of bytes.
struct ByteWriter {
  std::string bytes;

  void number(std::uint64_t value, int width) {
    for (int index = 0; index < width; ++index, value >>= 8U) {
      bytes += static_cast<char>(value & 0xFFU);
    }
  }
  void u8(std::uint64_t value) { number(value, 1); }
  void u16(std::uint64_t value) { number(value, 2); }
  void u32(std::uint64_t value) { number(value, 4); }
  void u64(std::uint64_t value) { number(value, 8); }
  void zeros(std::size_t count) { bytes.append(count, '\0'); }
};

/// The file has these three segments, and an empty section followed by these four.
constexpr std::uint64_t written_segment_count = 3;
constexpr std::uint64_t written_section_count = 5;
constexpr std::uint64_t names_section_index = 2;
constexpr std::uint64_t code_section_index = 4;
constexpr std::uint64_t function_size = 8;

struct WrittenSection {
  std::uint64_t name_offset;
  std::uint64_t type;
  std::uint64_t flags;
  std::uint64_t offset;
  std::uint64_t size;
  std::uint64_t linked_section;
  std::uint64_t info;
  std::uint64_t alignment;
  std::uint64_t entry_size;
};

void write_elf_header(ByteWriter& out, Arch arch, std::uint64_t section_table) {
  out.bytes += elf::magic;
  out.u8(elf::class_64);
  out.u8(elf::little_endian);
  out.u8(elf::current_version);
  out.zeros(9);
  out.u16(elf::type_shared_object);
  out.u16(processor_of(arch).elf_machine);
  out.u32(elf::current_version);
  out.u64(0);                // the entry point
  out.u64(elf::header_size); // where the segment table is
  out.u64(section_table);
  out.u32(arch == Arch::ppc64le ? 2 : 0); // the flags, which on POWER name version 2 of the ABI
  out.u16(elf::header_size);
  out.u16(elf::segment_header_size);
  out.u16(written_segment_count);
  out.u16(elf::section_header_size);
  out.u16(written_section_count);
  out.u16(names_section_index);
}

// Everything in this file has the same address in memory as it has offset in the file.

void write_segment(ByteWriter& out, elf::SegmentType type, std::uint64_t offset, std::uint64_t size,
                   std::uint64_t alignment) {
  constexpr std::uint64_t readable_and_writable = 6;
  out.u32(type);
  out.u32(readable_and_writable);
  out.u64(offset);
  out.u64(offset); // the virtual address
  out.u64(offset); // the physical address
  out.u64(size);   // in the file
  out.u64(size);   // in memory
  out.u64(alignment);
}

void write_function_symbol(ByteWriter& out, std::uint64_t name_offset, std::uint64_t address) {
  constexpr std::uint64_t global_function = 0x12;
  out.u32(name_offset);
  out.u8(global_function);
  out.u8(0); // the default visibility
  out.u16(code_section_index);
  out.u64(address);
  out.u64(function_size);
}

void write_section(ByteWriter& out, const WrittenSection& section) {
  out.u32(section.name_offset);
  out.u32(section.type);
  out.u64(section.flags);
  out.u64(section.offset); // the address
  out.u64(section.offset);
  out.u64(section.size);
  out.u32(section.linked_section);
  out.u32(section.info);
  out.u64(section.alignment);
  out.u64(section.entry_size);
}

} // namespace

// The file is laid out as: header, segment table, hash table, symbols, names, dynamic entries, zeros in
// the place of code, section table.
// Linkers read sections and dynamic linkers read segments, so it describes its content in both ways.
std::string write_elf(const EmptyLibrary& library) {
  std::string names(1, '\0');
  const auto add_name = [&](const std::string& name) -> std::uint64_t {
    names += name + '\0';
    return names.size() - name.size() - 1;
  };
  const std::uint64_t symbols_name = add_name(".dynsym");
  const std::uint64_t names_name = add_name(".dynstr");
  const std::uint64_t dynamic_name = add_name(".dynamic");
  const std::uint64_t code_name = add_name(".text");
  std::vector<std::uint64_t> function_names;
  function_names.reserve(library.functions.size());
  for (const std::string& function : library.functions) {
    function_names.push_back(add_name(function));
  }

  std::vector<elf::DynamicEntry> entries;
  if (!library.soname.empty()) {
    entries.push_back({elf::dt_soname, add_name(library.soname)});
  }
  if (!library.runpath.empty()) {
    entries.push_back({elf::dt_runpath, add_name(library.runpath)});
  }
  for (const std::string& name : library.needed) {
    entries.push_back({elf::dt_needed, add_name(name)});
  }
  names.resize((names.size() + 7) / 8 * 8);

  const std::uint64_t symbol_count = 1 + function_names.size();
  const std::uint64_t symbols_size = symbol_count * elf::symbol_size;
  const std::uint64_t hash_table_size = (12 + 4 * symbol_count + 7) / 8 * 8;
  const std::uint64_t hash_at = elf::header_size + written_segment_count * elf::segment_header_size;
  const std::uint64_t symbols_at = hash_at + hash_table_size;
  const std::uint64_t names_at = symbols_at + symbols_size;
  const std::uint64_t dynamic_at = names_at + names.size();
  append(entries, {{elf::dt_hash, hash_at},
                   {elf::dt_symtab, symbols_at},
                   {elf::dt_syment, elf::symbol_size},
                   {elf::dt_strtab, names_at},
                   {elf::dt_strsz, names.size()},
                   {elf::dt_null, 0}});
  const std::uint64_t dynamic_size = entries.size() * elf::dynamic_entry_size;
  const std::uint64_t code_at = dynamic_at + dynamic_size;
  const std::uint64_t code_size = function_names.size() * function_size;
  const std::uint64_t sections_at = code_at + code_size;

  ByteWriter out;
  write_elf_header(out, library.arch, sections_at);
  write_segment(out, elf::pt_load, 0, sections_at, 0x10000);
  write_segment(out, elf::pt_dynamic, dynamic_at, dynamic_size, 8);
  write_segment(out, elf::pt_gnu_stack, 0, 0, 16); // without this, the stack would be made executable

  // The hash table has one bucket, which is empty. The first symbol is the null one.
  out.u32(1);
  out.u32(symbol_count);
  out.zeros(hash_table_size - 8);
  out.zeros(elf::symbol_size);
  for (std::size_t index = 0; index < function_names.size(); ++index) {
    write_function_symbol(out, function_names[index], code_at + index * function_size);
  }
  out.bytes += names;
  for (const auto& [tag, value] : entries) {
    out.u64(tag);
    out.u64(value);
  }
  out.zeros(code_size);

  constexpr std::uint64_t sht_progbits = 1;
  constexpr std::uint64_t sht_strtab = 3;
  constexpr std::uint64_t sht_dynamic = 6;
  constexpr std::uint64_t sht_dynsym = 11;
  constexpr std::uint64_t shf_write = 1;
  constexpr std::uint64_t shf_alloc = 2;
  constexpr std::uint64_t shf_execute = 4;
  out.zeros(elf::section_header_size);
  write_section(out, {symbols_name, sht_dynsym, shf_alloc, symbols_at, symbols_size, names_section_index,
                      /*info=*/1, /*alignment=*/8, elf::symbol_size});
  write_section(out, {names_name, sht_strtab, shf_alloc, names_at, names.size(), /*linked_section=*/0, /*info=*/0,
                      /*alignment=*/1, /*entry_size=*/0});
  write_section(out, {dynamic_name, sht_dynamic, shf_alloc | shf_write, dynamic_at, dynamic_size, names_section_index,
                      /*info=*/0, /*alignment=*/8, elf::dynamic_entry_size});
  write_section(out, {code_name, sht_progbits, shf_alloc | shf_execute, code_at, code_size, /*linked_section=*/0,
                      /*info=*/0, /*alignment=*/8, /*entry_size=*/0});
  return out.bytes;
}

bool is_written_elf(const std::string& file) {
  Bytes bytes = Bytes::of_file(file);
  return bytes.read(0, elf::magic.size()) == elf::magic && bytes.number(56, 2) == written_segment_count &&
         bytes.number(60, 2) == written_section_count;
}

} // namespace cuda_pathfinder::core
