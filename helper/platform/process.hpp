// What the operating system knows about this process. posix.cpp and windows.cpp each define all of these functions.
#pragma once

#include "catalog/file_names.hpp"

namespace cuda_pathfinder::core {

/// The environment and platform of this process. The result cannot start child processes until `run` is set.
Machine this_machine();
/// The file that holds this code: the program, or the library that it is linked into.
std::string own_module();
/// The path of the interpreter if this process is a Python; otherwise empty.
std::string running_python(const Machine& machine);
/// The files of the loaded libraries that are copies of this component, whatever those files are called.
Strings loaded_copies(const Component& component);

/// Loads a library. On Windows it also adds its directory to the DLL search. Returns null and sets `error` on failure.
void* open_library(const std::string& file, bool deep_bind, std::string& error);
void* find_symbol(void* library, const std::string& name);

} // namespace cuda_pathfinder::core
