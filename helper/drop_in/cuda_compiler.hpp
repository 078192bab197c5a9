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

/// The nvcc that CMake and Make find by themselves; empty if there is none.
std::string nvcc_in_environment(const Machine& machine);

/// Why configure must stop if the project goes on to enable the CUDA language.
struct LanguageRefusal {
  Failure failure;
  std::string allowed; ///< the range of releases whose nvcc would do after all, if CMake finds one; empty for none
};

/// `of_compiler` is what the two checks above have found.
std::optional<LanguageRefusal> language_refusal(Inventory& inventory, const Resolution& resolution,
                                                const std::optional<Failure>& of_compiler);

} // namespace cuda_pathfinder::core
