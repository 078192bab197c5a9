// What the operating system knows about this process. posix.cpp and windows.cpp each define all of these functions.
#pragma once

#include "base/machine.hpp"
#include "base/name_pattern.hpp"

namespace cuda_pathfinder::core {

/// The environment and platform of this process. The result cannot start child processes until `run` is set.
Machine this_machine();
/// A text that is the same for all paths of one file.
std::string file_identity(const std::string& path);
/// The file that holds this code: the program, or the library that it is linked into.
std::string own_module();
/// The path of the interpreter if this process is a Python; otherwise empty.
std::string running_python(const Machine& machine);
/// The file of the program that this process runs.
std::string running_program();
/// The files of the loaded libraries that have one of these names, whatever those files are called. Linux goes by exact
/// SONAMEs. Windows also counts any DLL that exports `function`, unless that is empty.
Strings loaded_libraries(const std::vector<NamePattern>& names, const std::string& function);

/// Loads a library. On Windows it also adds its directory to the DLL search. Returns null and sets `error` on failure.
void* open_library(const std::string& file, bool deep_bind, std::string& error);
void* find_symbol(void* library, const std::string& name);

} // namespace cuda_pathfinder::core
