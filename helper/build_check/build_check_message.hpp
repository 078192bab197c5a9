// What the build check prints when a compile or link command has mixed CUDA releases.
#pragma once

#include "build_check/build_settings.hpp"
#include "build_check/build_step.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// `used` are the components whose files the command has used, from whichever install. Empty if there are no failures.
std::string build_check_message(const BuildStep& step, const BuildSettings& settings, std::vector<Failure> failures,
                                const Strings& used, bool is_error);

/// The warning for a file that the check could not see into. `reason` follows "since".
std::string blindness_warning(const BuildStep& step, const std::string& reason);

/// The fix that makes an install the selected one.
std::string way_to_select(const Install& install);

} // namespace cuda_pathfinder::core
