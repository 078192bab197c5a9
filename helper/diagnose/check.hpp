// `cuda-pathfinder check`, for programs, libraries, directories and wheels.
#pragma once

#include "base/outcome.hpp"
#include "diagnose/kernel_check.hpp"
#include "find/search_inputs.hpp"

namespace cuda_pathfinder::core {

/// Throws UsageError.
Outcome check_paths(const Strings& paths, const SearchInputs& inputs, const StatedMachine& stated,
                    const Machine& machine, bool as_json);

} // namespace cuda_pathfinder::core
