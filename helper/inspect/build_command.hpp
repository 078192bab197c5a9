// Reads the command line of a compiler or a linker, and what a compiler says that it has read.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// `command` with the content of each response file (`@file`, or nvcc's `--options-file`) in the place of its name.
Strings with_response_files(const Strings& command, const Machine& machine);

/// The file in which the compiler lists the headers that it reads; empty if it is not asked to.
std::string dependency_file_of(const Strings& arguments);
/// The paths in such a file, which has the syntax of a Makefile.
Strings parse_dependency_file(std::string_view text);
/// Whether the compiler prints the headers that it reads, as Microsoft's does.
bool prints_includes(const Strings& arguments);
/// The paths in that output.
Strings parse_printed_includes(std::string_view text);

/// The precompiled headers that a compiler may use. It does not list the headers inside those.
Strings precompiled_headers_of(const Strings& arguments);

/// The components whose headers our targets have given to the compiler, in lower case. Their stamp macros tell.
Strings stamped_components(const Strings& arguments);

/// The `-D` options for the stamps that came as include directories. cmake/stamps.cmake gives the reason.
Strings stamps_in_include_directories(const Strings& arguments);
/// The names that follow `-l`.
Strings libraries_linked_by_name(const Strings& arguments);
/// The absolute paths of a linker's inputs. `-l` is looked up in the `-L` directories and then in `more_directories`.
Strings link_inputs_of(const Strings& command, const Strings& more_directories, const Machine& machine);
/// Whether a link command has the flag that each of our pinned targets adds.
bool asks_for_rpath_tag(const Strings& arguments);
/// Whether nvcc is to link only the device code, which gives an object file.
bool is_device_link(const Strings& arguments);
/// `command` with `arguments` ahead of all that it passes to the linker, and behind the compiler, which may
/// follow the arguments of a launcher.
Strings with_first_link_arguments(const Strings& command, const Strings& compilers, const Strings& arguments);

} // namespace cuda_pathfinder::core
