// Says which of the parts that a project needs, or may need, its CUDA lacks, with one command that adds them all.
#pragma once

#include "select/find_run.hpp"

namespace cuda_pathfinder::core {

/// Adds the components in `names`, as ProjectNeeds has them, to a request for a whole toolkit. They are optional. They
/// are fetched unless a lock file says what is.
void ask_for_needs(Request& request, const Strings& names);

/// For a search that has not found the runtime: its failure, with a fix that also brings nvcc and `names`.
Failure lacking_runtime(const FindRun& run, Strings names);

/// Not set if the search, which has asked for `names`, has found all that can be had. The first sentence is `start`
/// and then what is lacking, as in "The project mentions cuDNN, which ...".
std::optional<Failure> lacking_parts(FindRun& run, const Strings& names, const std::string& start);

} // namespace cuda_pathfinder::core
