// What a selected library needs once the build is over: other libraries, companions, headers, and the wheel that has
// it.
#pragma once

#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

/// The build's shared library of a component, or else the one that belongs with `neighbour` in its install. Null if
/// there is neither.
const Artifact* library_for(Inventory& inventory, const Component& component, const Artifact& neighbour);

/// A shared library, after those that it needs or opens. The driver is not among them.
Artifacts with_needed_libraries(Inventory& inventory, const Artifact& library);

/// The companions that lie beside a library, each after those that it needs.
Strings companions_beside(Inventory& inventory, const Artifact& library);

/// The components whose headers a kernel may include when NVRTC compiles it.
std::vector<const Component*> header_sets_for_jit();

/// The versions from a release on that have its first number, as in `>=13.0,<14`.
std::string range_from(const Version& version);

/// The wheels that can stand for a library: its own version and the later ones of its major, in pip's syntax. A module
/// that links it by a name of one release gets only that one. Empty if there is no wheel.
std::string requirement_for_library(const Artifact& library, int major, bool is_linked);

} // namespace cuda_pathfinder::core
