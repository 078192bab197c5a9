// For the wrapper of an assembler or a linker: which compiler has started it, and which tool that one meant.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// The command of the GCC or Clang that has started this process; empty if another program has.
Strings calling_compiler(const Machine& machine);

/// As aarch64-linux-gnu-gcc and `clang --target=aarch64-linux-gnu` are on x86-64.
bool is_for_other_platform(const Strings& compiler, const Platform& target);

/// The linker that a compiler's options ask for, or else `usual`.
std::string linker_named_in(const Strings& words, const std::string& usual);

/// The assembler or linker that the compiler would start for this name without us. It may have one of its own.
std::string tool_of(Strings compiler, const std::string& tool, const Machine& machine);

} // namespace cuda_pathfinder::core
