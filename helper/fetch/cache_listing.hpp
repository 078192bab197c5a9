// What `cache` and `doctor` say about the fetched wheels.
#pragma once

#include "fetch/wheel_cache.hpp"
#include "messages/json_syntax.hpp"

namespace cuda_pathfinder::core {

/// A table of the wheels with their sizes, and the sum. Each line is indented.
std::string cached_wheels_as_text(const std::vector<CachedWheel>& wheels);

JsonFields cache_fields(const WheelCache& cache);

/// `names` has projects, each perhaps with `==<version>`, or is `all`. Throws UsageError if the cache lacks one.
std::vector<CachedWheel> wheels_named(const Strings& names, const WheelCache& cache);

} // namespace cuda_pathfinder::core
