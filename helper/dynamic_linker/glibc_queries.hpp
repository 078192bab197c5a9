// Asks glibc's dynamic linker about what no file tells. Each question starts it in a child process.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// What depends on this machine's processor and on how its glibc was built.
struct GlibcFacts {
  Strings subdirectories; ///< those that are searched before a directory itself, best first
  std::string lib;        ///< the value of `$LIB`
  std::string platform;   ///< the value of `$PLATFORM`
};

/// From the output of `ld.so --help` and of `ld.so --list-diagnostics`.
GlibcFacts parse_glibc_facts(std::string_view help, std::string_view diagnostics);
/// The facts are empty if the dynamic linker cannot be run, as in a cross build.
GlibcFacts ask_glibc_facts(const Machine& machine);

/// The file that glibc loads for each name that a binary needs. The path is empty if it finds none.
using GlibcTrace = std::map<std::string, std::string>;
GlibcTrace parse_glibc_trace(std::string_view output);
/// Does what `ldd` does, which runs none of the binary's code. The trace is empty if that fails.
GlibcTrace ask_glibc_trace(const Machine& machine, const std::string& binary);

} // namespace cuda_pathfinder::core
