// The rule "the compiler is of the selected release", for a build that may run any nvcc.
#pragma once

#include "build_check/build_command.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Judges the nvcc that has started a host compiler with this command, if one has.
std::optional<Failure> check_calling_nvcc(Inventory& inventory, const BuildCommand& command, const BuildSettings& settings);

} // namespace cuda_pathfinder::core
