// A search that, if the user allows it, fetches what is missing and searches again.
#pragma once

#include "select/find_run.hpp"

#include <memory>

namespace cuda_pathfinder::core {

/// `progress_prefix` starts each line that is printed while wheels are fetched.
std::unique_ptr<FindRun> search_and_fetch(const Machine& machine, Request request, const std::string& progress_prefix);

/// Writes the lock file if that is due. Returns the sentence that says what has become of it; empty if none is named.
std::string finish_lock_file(const FindRun& run);

/// Both of these, for a command of the program. The sentence is among the notes.
std::unique_ptr<FindRun> search_for_command(const Machine& machine, const Request& request);

} // namespace cuda_pathfinder::core
