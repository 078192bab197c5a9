// The verdict on a project's shared library that calls dlopen for others. It has read no header of CUDA, so it has no
// pin for their names, and its own run path decides what it opens.
#pragma once

#include "build_check/build_record.hpp"
#include "build_check/build_settings.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Whether a library is the project's own, and not prebuilt.
bool is_of_project(const std::string& file, const BuildSettings& settings);

/// Fails if such a library, which `output` links, would open another release than that of the headers in `record`.
std::vector<Failure> check_opening_libraries(Inventory& inventory, const std::string& output, const Strings& inputs,
                                             const BuildRecord& record, const BuildSettings& settings);

} // namespace cuda_pathfinder::core
