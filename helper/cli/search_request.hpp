// From a command line to the Request of a search.
#pragma once

#include "cli/options.hpp"

namespace cuda_pathfinder::core {

/// Where a command makes stubs of the driver; empty if there is no such place.
std::string made_stubs_directory(const Request& request, const Machine& machine);

/// The operands are the required components. Throws UsageError.
Request search_request(const CommandLine& line, const Machine& machine);

} // namespace cuda_pathfinder::core
