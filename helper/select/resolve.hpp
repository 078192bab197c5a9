// The selecting stage as a whole: from a request and what is installed to one coherent set of files.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

Resolution resolve(Inventory& inventory);

/// Selects the files and headers of one component, without regard to conflicts with other components.
ResolvedComponent resolve_component(Selector& selector, DependencyResolver& dependencies,
                                    const RequestedComponent& requested);

} // namespace cuda_pathfinder::core
