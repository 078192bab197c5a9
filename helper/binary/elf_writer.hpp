// Writes an ELF shared library that has no code and no symbols.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

struct EmptyLibrary {
  Arch arch = Arch::x86_64;
  std::string soname;
  Strings needed{};
  std::string runpath{};
};

/// The bytes of the file.
std::string write_elf(const EmptyLibrary& library);

} // namespace cuda_pathfinder::core
