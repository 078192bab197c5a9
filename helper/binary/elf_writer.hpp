// Writes an ELF shared library that has no code.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

struct EmptyLibrary {
  Arch arch = Arch::x86_64;
  std::string soname;
  Strings needed{};
  std::string runpath{};
  /// The linker takes these for defined. The dynamic linker finds none of them, so they can never be called.
  Strings functions{};
};

/// The bytes of the file.
std::string write_elf(const EmptyLibrary& library);

/// Whether a file has the layout that write_elf() gives. No linker makes so few sections.
bool is_written_elf(const std::string& file);

} // namespace cuda_pathfinder::core
