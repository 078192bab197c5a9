// The `Fix:` and `Or:` lines of a message.
#pragma once

#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// The remedies of several failures together, so that each install gets one command.
Strings remedy_lines(const std::vector<const Failure*>& failures, const Platform& target);

/// What to do, in words or as a command; empty if there is no remedy.
std::string describe_remedy(const Remedy& remedy);

} // namespace cuda_pathfinder::core
