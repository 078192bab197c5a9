// 64-bit little-endian ELF, the only kind that NVIDIA ships for Linux.
#pragma once

#include "binary/binary.hpp"

namespace cuda_pathfinder::core {

constexpr std::string_view elf_magic = "\177ELF";

Binary read_elf(Bytes& bytes);
/// The platform of the ELF header at `offset`.
Platform elf_platform(Bytes& bytes, std::uint64_t offset);

/// A shared library without code or symbols.
struct EmptyLibrary {
  Arch arch = Arch::x86_64;
  std::string soname;
  Strings needed{};
  std::string runpath{};
};
std::string write_elf(const EmptyLibrary& library);

} // namespace cuda_pathfinder::core
