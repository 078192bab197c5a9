// Questions for the real glibc loader, about what no file tells. Each runs it in a child.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// What depends on this machine's glibc and processor.
struct GlibcFacts {
  Strings subdirectories; ///< searched before each directory itself, best first
  std::string lib;        ///< `$LIB`
  std::string platform;   ///< `$PLATFORM`
};

/// From the output of `ld.so --help` and `ld.so --list-diagnostics`.
GlibcFacts parse_glibc_facts(std::string_view help, std::string_view diagnostics);
/// Empty facts where the loader cannot be run.
GlibcFacts ask_glibc_facts(const Machine& machine);

/// The file that the loader maps for each needed name; an empty path where it finds none.
using GlibcTrace = std::map<std::string, std::string>;
GlibcTrace parse_glibc_trace(std::string_view output);
/// Runs the loader in trace mode, which runs none of the binary's code. Empty where it gives no answer.
GlibcTrace ask_glibc_trace(const Machine& machine, const std::string& binary);

/// The path of the system's loader for a platform.
std::string dynamic_linker_path(const Platform& platform);

} // namespace cuda_pathfinder::core
