// Why the CUDA compiler does not go with the selection.
#pragma once

#include "model/failure.hpp"

namespace cuda_pathfinder::core::failure {

constexpr const char* only_for_cuda_sources = "That matters only if the project has CUDA sources.";

/// The user has chosen `compiler`. If it `has_runtime`, its install could serve as a whole.
Failure named_compiler_differs(const Artifact& runtime, const Artifact& compiler, bool has_runtime);
/// The selection has no nvcc, and `remedy` gets one. Sets `unsuitable` to `other`, the one that would run, if any.
Failure no_matching_compiler(const Artifact& runtime, const Artifact* other, bool other_has_runtime,
                             const Remedy& remedy);
/// The selected nvcc has no runtime of its release, so it would take the headers that the host compiler finds.
Failure compiler_lacks_runtime(const Artifact& compiler);

} // namespace cuda_pathfinder::core::failure
