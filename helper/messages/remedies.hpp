// The `Fix:` and `Or:` lines of a message.
#pragma once

#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// The remedies of several failures together, so that each install gets one command.
Strings remedy_lines(const std::vector<const Failure*>& failures, const Platform& target);

} // namespace cuda_pathfinder::core
