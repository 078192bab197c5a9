// Has a compiler list all the headers that it reads, and reads that list.
#pragma once

#include "base/bytes.hpp"
#include "build_check/build_command.hpp"

namespace cuda_pathfinder::core {

/// The command with -MD for -MMD, which wins over CMake's own -MD and would hide the headers in system directories. It
/// also gets the macros for the stamps that came as include directories; cmake/build_check/stamps.cmake gives the
/// reason.
Strings compile_command_to_run(const BuildCommand& command);

/// A command for GCC or Clang that only lists the headers, with `-M` and `more`. It changes no file of the build.
Strings preprocess_command(const BuildCommand& command, const Strings& more);

/// The options that make GCC or Clang list system headers even under a wrapper that adds -MMD. Empty for any other
/// compiler. Few compiler caches know them, so they are for a second try.
Strings options_against_mmd(const BuildCommand& command, const BuildSettings& settings);

/// The components whose headers our targets have given to the compiler, in lower case. Their stamps tell.
Strings stamped_components(const BuildCommand& command);

/// The files that the compiler is asked to list its headers in. With several, the compiler decides which it writes.
Strings dependency_files_of(const BuildCommand& command);

/// Whether it compiles C, C++ or CUDA. The compilers of other languages list no headers.
bool compiles_c_family(const BuildCommand& command);

/// Calls `visit` with each path in a dependency file, which has the syntax of a Makefile and may be of any size.
void read_dependency_file(Bytes bytes, const std::function<void(const std::string& path)>& visit);

/// The paths that Microsoft's compiler prints with /showIncludes.
Strings parse_printed_includes(std::string_view text);

} // namespace cuda_pathfinder::core
