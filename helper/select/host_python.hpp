// The Python that is to import a module. Other modules load its wheels into the same process.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// The copies of a library that the Python has, in wheels or in its own conda environment, best first.
Artifacts copies_of_python(Inventory& inventory, const Component& library);

/// Fails if the Python's copies of a library, or else of the runtime, are all of another release. With `only_major`,
/// another minor will do.
std::optional<Failure> check_against_python(Inventory& inventory, const Artifact& library, bool only_major);
/// The same for the first selected library that fails. Those that a two-major loader opens do not count.
std::optional<Failure> check_host_python(Inventory& inventory, const Resolution& resolution, bool loader_follows_host);
/// The directories in which the Python has copies of the selected libraries.
Strings directories_of_python(Inventory& inventory, const Resolution& resolution);

} // namespace cuda_pathfinder::core
