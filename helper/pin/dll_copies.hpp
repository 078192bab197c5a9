// Windows has no run path, and looks beside a program first. So the launcher copies the selected DLLs there.
#pragma once

#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Copies the DLLs that `output` would load, with their companions. It replaces only copies that it has made, and
/// returns a failure for any other file in the way. Throws std::runtime_error if it cannot write.
std::vector<Failure> copy_dlls_beside(Inventory& inventory, const std::string& output,
                                      const std::string& work_directory);

} // namespace cuda_pathfinder::core
