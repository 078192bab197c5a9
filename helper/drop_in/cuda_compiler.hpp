// The rule "the compiler is of the selected release".
#pragma once

#include "drop_in/toolkit_directory.hpp"

namespace cuda_pathfinder::core {

/// Not set if the nvcc that a build would run belongs with the selected runtime, or if there is no such runtime.
/// A build runs the compiler that the user has named, or else the selected nvcc, or else the one that CMake and Make
/// find.
std::optional<Failure> check_cuda_compiler(Inventory& inventory, const Resolution& resolution);

/// Whether the selected nvcc, if there is one, gets the runtime's headers from its install or from `directory`.
std::optional<Failure> check_compiler_has_runtime(Inventory& inventory, const Resolution& resolution,
                                                  const std::optional<ToolkitDirectory>& directory);

} // namespace cuda_pathfinder::core
