// Writes the values that complete cmake/python_module/guard.h and cmake/python_module/preload.py.
#pragma once

#include "python_module/module_needs.hpp"

namespace cuda_pathfinder::core {

/// The source file of the guard, which includes guard.h.
std::string guard_source(const std::vector<ModuleLibrary>& libraries, const Version& cuda);
/// What follows the text of preload.py.
std::string preload_values(const std::vector<ModuleLibrary>& libraries, const Version& cuda, const Platform& target);

} // namespace cuda_pathfinder::core
