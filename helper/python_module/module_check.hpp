// Judges a Python module as its Python would load it, and as something that is to be shipped.
#pragma once

#include "pin/inspection.hpp"

namespace cuda_pathfinder::core {

/// The CUDA release that a file was compiled with, if it was linked for a wheel; otherwise unknown.
Version release_of_file_in_wheel(const std::string& file);

struct ModuleContext {
  std::string python;   ///< the interpreter; empty if there is none
  bool is_in_wheel;     ///< it is part of a .whl file
  bool python_is_known; ///< that Python is surely the one that will import it, and is not merely active
};

/// Whether a file uses Python's C interface, or was installed by cuda_pathfinder_wheel_install.
bool is_python_module(const std::string& file);
Inspection check_python_module(Inventory& inventory, const std::string& file, const ModuleContext& context);
/// What a file names of the build machine, or of one release. Its run path may have `allowed_directories`.
std::vector<Failure> shipping_faults(const Binary& binary, const Strings& allowed_directories);

} // namespace cuda_pathfinder::core
