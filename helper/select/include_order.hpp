// Orders the include directories of all components, and rejects a component for which no order works.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// The rule "each selected header wins". Returns an order of include directories in which the compiler reads each
/// selected header, or a copy of the same release. A component whose header would lose to another release gets a
/// failure. If two components cause that for each other, it is the later one in the list.
DirectoryOrder order_include_directories(Inventory& inventory, std::vector<ResolvedComponent>& components);

} // namespace cuda_pathfinder::core
