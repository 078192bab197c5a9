// Chooses the release to fetch, or to name in a fix, when nothing that is installed has decided it.
#pragma once

#include "model/situation.hpp"

namespace cuda_pathfinder::core {

/// The newest release in the range that meets these conditions, in this order: it has the architectures, it has the
/// components, it accepts a host compiler, the driver runs its major, and the driver reads its PTX. A condition that
/// none of the remaining releases meets is left out, so the driver never rules out a build. If a host compiler can be
/// fetched, the driver's major comes before that. The earlier release is kept if it suits as well.
ReleaseChoice choose_release(const Situation& situation, const ReleaseRange& range);

} // namespace cuda_pathfinder::core
