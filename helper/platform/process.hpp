// This process, as the operating system shows it. posix.cpp and windows.cpp each define all of it.
#pragma once

#include "catalog/file_names.hpp"

namespace cuda_pathfinder::core {

/// The environment, captured once. It can run no child.
Machine this_machine();
/// The file that holds this code: the program, or the library that it is linked into.
std::string own_module();
/// The interpreter, where this process is a Python; empty otherwise.
std::string running_python(const Machine& machine);
/// The files of the libraries that are loaded and may be this component, under whatever name.
Strings loaded_copies(const Component& component);

/// Loads a file, and makes its directory searchable where the system needs that. Null and `error` on failure.
void* open_library(const std::string& file, bool deep_bind, std::string& error);
void* find_symbol(void* library, const std::string& name);

} // namespace cuda_pathfinder::core
