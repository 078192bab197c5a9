// From a request to one coherent choice.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

Resolution resolve(Inventory& inventory);
/// One component's files and headers, before they are arranged with those of others.
ResolvedComponent resolve_one(Selector& selector, DependencyResolver& linker, const RequestedComponent& wanted);

} // namespace cuda_pathfinder::core
