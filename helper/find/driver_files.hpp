// Tells the driver's real libraries from their stubs, which can be linked but not run.
#pragma once

#include "base/files.hpp"
#include "base/version.hpp"
#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

/// The version in the name of the driver's real file, such as `libcuda.so.535.183.01`.
Version driver_version(const std::string& file);

/// Whether a library is a stub. Any library is one if it lies in a directory named `stubs`, or is a link to such a
/// file. One of the driver's libraries also is if it lies further below, or if the `stubs` directory beside it has the
/// same file, through a link or as a copy.
bool is_stub_file(const Component& component, const std::string& file);

/// The file that a request for one of the driver's libraries would get from a directory. Empty if there is none, or if
/// its name shows that it is the real one.
std::string possible_stub_in(const std::string& directory, const Component& driver);

} // namespace cuda_pathfinder::core
