// Reads ELF programs and shared libraries.
#pragma once

#include "binary/binary.hpp"
#include "binary/elf_format.hpp"

namespace cuda_pathfinder::core {

Binary read_elf(Bytes& bytes);
/// The platform in the ELF header at `offset`.
Platform elf_platform(Bytes& bytes, std::uint64_t offset);

/// It is empty if the file has no section of this name.
FilePart find_elf_section(Bytes& bytes, std::string_view name);

struct ElfSymbolTable {
  FilePart symbols;
  FilePart names;
};

/// The symbols for the linker and the debugger. Both parts are empty if the file is stripped.
ElfSymbolTable find_elf_symbols(Bytes& bytes);

enum class ElfContent { data, code_and_data };

/// The sections with a program's own bytes, as opposed to symbols, debug information and the dynamic linker's tables.
std::vector<FilePart> loaded_elf_sections(Bytes& bytes, ElfContent content);

} // namespace cuda_pathfinder::core
