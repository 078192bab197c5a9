// Compares the driver with a CUDA release, from the name of its file alone.
#pragma once

#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Whether the driver's name gives its version. WSL's libcuda.so.1.1 and Windows's nvcuda.dll do not.
bool states_version(const Artifact* driver);

/// The file that a program would get for the driver; null if there is none, and in a cross build.
const Artifact* driver_of_machine(Inventory& inventory, const Requester& requester = {});

/// The newest major that the driver can run. Unknown if its version is, or if it runs all that we know or none.
Version newest_major_for(const Artifact* driver);

/// The rule "the driver can run the CUDA major". It holds if there is no driver, or only a stub.
std::optional<Failure> check_driver_version(const Artifact* driver, const Version& cuda);

/// A sentence with its fix if the driver runs the major of nvcc or NVRTC, but cannot read its PTX; otherwise empty.
std::string note_about_ptx(const Artifact& compiler, const Driver& driver);

} // namespace cuda_pathfinder::core
