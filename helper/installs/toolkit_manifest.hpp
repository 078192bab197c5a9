// Reads a toolkit's version.json.
#pragma once

#include "base/version.hpp"

namespace cuda_pathfinder::core {

/// The version of the entry `key`, such as `cuda` or `cuda_cupti`; unknown if there is none.
Version version_in_manifest(std::string_view text, const std::string& key);

} // namespace cuda_pathfinder::core
