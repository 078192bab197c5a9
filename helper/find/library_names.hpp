// The names to try for a shared library: those in the catalog, and any of a newer CUDA major that exist.
#pragma once

#include "catalog/component.hpp"
#include "dynamic_linker/model.hpp"

namespace cuda_pathfinder::core {

/// The names to ask the dynamic linker for.
std::vector<NamePattern> library_names_in_system(const Component& component, const Platform& target,
                                                 DynamicLinkerModel& dynamic_linker);
/// The names to look for in one directory.
std::vector<NamePattern> library_names_in_directory(const Component& component, const Platform& target,
                                                    const std::string& directory, DirectoryListings& listings);

} // namespace cuda_pathfinder::core
