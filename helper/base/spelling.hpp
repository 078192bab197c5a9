// Suggests what a misspelled name may have meant.
#pragma once

#include "base/text.hpp"

namespace cuda_pathfinder::core {

/// Those of `known` that are nearest to `name`, if any is near. Letter case and a leading `lib` are ignored.
Strings nearest_names(std::string_view name, const std::vector<std::string_view>& known);

} // namespace cuda_pathfinder::core
