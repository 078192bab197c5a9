// From a request to one coherent choice.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

Answer resolve(Search& search);
/// One component's files and headers, before they are arranged with those of others.
Result resolve_one(Chooser& chooser, Linker& linker, const Wanted& wanted);

} // namespace cuda_pathfinder::core
