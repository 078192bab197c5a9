// The rule "the compiler is of the selected release".
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// Not set if the nvcc that a build would run belongs with the selected runtime, or if there is no such runtime.
/// `named_compiler` is the one that the user has chosen, if any. Otherwise the selected nvcc runs, or else the one that
/// CMake and Make find.
std::optional<Failure> check_cuda_compiler(Inventory& inventory, const Resolution& resolution,
                                           const std::string& named_compiler);

} // namespace cuda_pathfinder::core
