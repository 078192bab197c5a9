#include "binary/elf_editor.hpp"

#include "base/native_path.hpp"
#include "binary/elf_format.hpp"

#include <fstream>
#include <map>
#include <stdexcept>

namespace cuda_pathfinder::core {
namespace {

std::vector<elf::DynamicEntry> dynamic_entries_of(Bytes& bytes, const Binary& binary) {
  std::vector<elf::DynamicEntry> entries;
  const auto [offset, size] = binary.dynamic_section;
  for (std::uint64_t at = offset; at < offset + size && bytes.number(at, 8) != elf::dt_null;
       at += elf::dynamic_entry_size) {
    entries.push_back({bytes.number(at, 8), bytes.number(at + 8, 8)});
  }
  return entries;
}

std::string as_eight_bytes(std::uint64_t number) {
  std::string bytes;
  for (; bytes.size() < 8; number >>= 8U) {
    bytes += static_cast<char>(number & 0xFFU);
  }
  return bytes;
}

} // namespace

void overwrite_part(const std::string& file, const FilePart& part, std::string content) {
  namespace fs = std::filesystem;
  if (content.size() > part.size) {
    throw std::runtime_error(file + " has no room for " + printable(content) + ".");
  }
  content.resize(part.size);
  // A project may install its files read-only.
  const fs::path path = native_path(file);
  const fs::perms permissions = fs::status(path).permissions();
  fs::permissions(path, fs::perms::owner_write, fs::perm_options::add);
  std::fstream stream(path, std::ios::in | std::ios::out | std::ios::binary);
  stream.seekp(static_cast<std::streamoff>(part.offset)) << content;
  stream.close();
  fs::permissions(path, permissions);
  if (!stream) {
    throw std::runtime_error("Cannot write " + file + ".");
  }
}

void edit_dynamic_section(const std::string& file, const DynamicEdit& edit) {
  Bytes bytes = Bytes::of_file(file);
  const Binary binary = read_binary(bytes);
  const std::vector<elf::DynamicEntry> entries = dynamic_entries_of(bytes, binary);
  const auto text_of = [&](const elf::DynamicEntry& entry) {
    return bytes.c_string(binary.names_offset + entry.value);
  };
  std::map<std::string, std::uint64_t> offset_by_name;
  for (const elf::DynamicEntry& entry :
       all_where(entries, [](const auto& each) { return each.tag == elf::dt_needed; })) {
    offset_by_name[text_of(entry)] = entry.value;
  }
  std::string section;
  for (const std::string& name : edit.needed.value_or(binary.needed)) {
    section += as_eight_bytes(elf::dt_needed) + as_eight_bytes(offset_by_name.at(name));
  }
  for (elf::DynamicEntry entry : entries) {
    if ((entry.tag == elf::dt_rpath || entry.tag == elf::dt_runpath) && edit.run_path) {
      overwrite_part(file, {binary.names_offset + entry.value, text_of(entry).size()}, *edit.run_path);
      if (edit.run_path->empty()) {
        continue;
      }
    }
    if (entry.tag == elf::dt_rpath && edit.makes_runpath) {
      entry.tag = elf::dt_runpath;
    }
    if (entry.tag != elf::dt_needed) {
      section += as_eight_bytes(entry.tag) + as_eight_bytes(entry.value);
    }
  }
  overwrite_part(file, binary.dynamic_section, section);
}

Strings libraries_with_used_versions(const std::string& file) {
  Bytes bytes = Bytes::of_file(file);
  const Binary binary = read_binary(bytes);
  std::uint64_t names_address = 0;
  std::uint64_t list_address = 0;
  for (const auto& [tag, value] : dynamic_entries_of(bytes, binary)) {
    names_address = tag == elf::dt_strtab ? value : names_address;
    list_address = tag == elf::dt_verneed ? value : list_address;
  }
  // Linkers put the list into the same segment as the names. Each item has its file at 4, and the way to the next
  // at 12.
  Strings libraries;
  std::uint64_t at = list_address - names_address + binary.names_offset;
  for (bool has_more = list_address != 0; has_more; at += bytes.number(at + 12, 4)) {
    libraries.push_back(bytes.c_string(binary.names_offset + bytes.number(at + 4, 4)));
    has_more = bytes.number(at + 12, 4) != 0;
  }
  return libraries;
}

} // namespace cuda_pathfinder::core
