// The words for fetching: its errors, and the head of a lock file.
#pragma once

#include "fetch/fetch_error.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

Failure failure_for(const FetchErrorReason& reason);

/// A whole lock file with these requirements.
std::string lock_file_text(const std::string& requirements);

/// Such as `12 MB`.
std::string describe_size(std::uint64_t bytes);

} // namespace cuda_pathfinder::core
