// The words for small values. Those called "name" also appear in JSON, and must not change.
#pragma once

#include "catalog/catalog.hpp"
#include "dynamic_linker/model.hpp"
#include "model/cuda_choice.hpp"

namespace cuda_pathfinder::core {

/// Says that a component's name is unknown, and which known names are near it.
std::string unknown_name_message(const std::string& name);
/// As in "CUPTI 12.8 from site-packages".
std::string describe_package(const Artifact& artifact);
/// As in "CUDA 13.0", or "version 9.10" for a package with numbers of its own. It can follow "is".
std::string describe_release(const Artifact& artifact);
/// As in "/path/libcudart.so.13 (CUDA 13.0)".
std::string file_with_release(const Artifact& artifact);
/// As in "/path/libcudart.so.13 is CUDA 13.0".
std::string state_cuda_release(const Artifact& artifact);
/// As in "/path/libcudart.so.13 (LD_LIBRARY_PATH)".
std::string describe_match(const LibraryMatch& match);
/// As in "CUDA 12.4...<13" or "CUDA 12.8 or later".
std::string describe_range(const ReleaseRange& range);
/// A sentence that says why the build uses its CUDA major; empty if nothing was found.
std::string describe_cuda_choice(const CudaChoice& choice);
std::string toolkit_root_option(const Install& install);
const char* kind_name(ComponentKind kind);
const char* lookup_rule_name(LookupRule rule);

} // namespace cuda_pathfinder::core
