// A search that, if the user allows it, fetches what is missing and searches again.
#pragma once

#include "select/find_run.hpp"

#include <memory>

namespace cuda_pathfinder::core {

/// `progress_prefix` starts each line that is printed while wheels are fetched.
std::unique_ptr<FindRun> search_and_fetch(const Machine& machine, Request request, const std::string& progress_prefix);

/// The same for a command of the program, which also writes the lock file if that is due.
std::unique_ptr<FindRun> search_for_command(const Machine& machine, const Request& request);

} // namespace cuda_pathfinder::core
