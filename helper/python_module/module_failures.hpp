// What can be wrong with a Python module.
#pragma once

#include "dynamic_linker/model.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core::failure {

/// It does not get the Python's copy of a library. `match` is what it would get instead, if anything.
Failure misses_pythons_copy(const LibraryMatch& match, const Artifact& of_python);
/// The Python has no copy of a library that a shipped module needs.
Failure python_lacks_library(const std::string& name, const LibraryMatch& match);
Failure older_than_headers(const Artifact& library, const Version& compiled_with);
Failure run_path_not_shippable(const std::string& directory);
/// It needs a library by a path of the build machine, or by a name that only one release has.
Failure name_not_shippable(const std::string& name);

} // namespace cuda_pathfinder::core::failure
