// Stubs of the driver's libraries, for machines that have neither a driver nor a toolkit. Wheels have none.
#pragma once

#include "pin/generated_files.hpp"
#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// The symbols that a program may get from including a header: each declared function whose name starts with `prefix`
/// and a capital letter, and each name that a macro gives such a function.
Strings functions_in_header(std::string_view text, std::string_view prefix);

/// The bytes of a stub with the functions of a driver's main header, and of those beside it.
std::string make_driver_stub(const Artifact& header, const Platform& target);

/// Plans the stubs that the resolution has selected and that do not exist yet.
void add_made_stubs(const Resolution& resolution, const Platform& target, GeneratedFiles& generated);

/// Plans the directory in which the linker finds the selected driver by name: for `-lcuda`, and for a shared library
/// that needs libcuda.so.1. It may hold a stub under its SONAME, so it must never be in a run path.
void add_driver_names(const Resolution& resolution, GeneratedFiles& generated);

/// That directory.
std::string driver_names_directory(const std::string& work_directory);

} // namespace cuda_pathfinder::core
