// Reads ELF programs and shared libraries.
#pragma once

#include "binary/binary.hpp"
#include "binary/elf_format.hpp"

namespace cuda_pathfinder::core {

Binary read_elf(Bytes& bytes);
/// The platform in the ELF header at `offset`.
Platform elf_platform(Bytes& bytes, std::uint64_t offset);

} // namespace cuda_pathfinder::core
