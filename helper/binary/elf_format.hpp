// The constants of 64-bit little-endian ELF, which is the only kind that NVIDIA ships for Linux. <elf.h> has them
// too, but a build on Windows has no such header.
#pragma once

#include "base/machine.hpp"

#include <cstdint>

namespace cuda_pathfinder::core {

namespace elf {

constexpr std::string_view magic = "\177ELF";
constexpr std::uint64_t header_size = 64;
constexpr std::uint64_t segment_header_size = 56;
constexpr std::uint64_t section_header_size = 64;
constexpr std::uint64_t dynamic_entry_size = 16;
constexpr std::uint64_t symbol_size = 24;

constexpr std::uint64_t class_64 = 2;
constexpr std::uint64_t little_endian = 1;
constexpr std::uint64_t current_version = 1;
constexpr std::uint64_t type_object_file = 1;
constexpr std::uint64_t type_shared_object = 3;

enum SegmentType : std::uint64_t { pt_load = 1, pt_dynamic = 2, pt_interp = 3, pt_gnu_stack = 0x6474E551 };

enum DynamicTag : std::uint64_t {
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
  dt_verneed = 0x6FFFFFFE,
};

struct DynamicEntry {
  std::uint64_t tag;
  std::uint64_t value;
};

} // namespace elf

} // namespace cuda_pathfinder::core
