// Reads and writes the lock file.
#pragma once

#include "fetch/lock_text.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// Not set if there is no such file. Throws FetchError.
std::optional<std::string> read_lock_file(const std::string& file);

/// The packages that a search must keep to. Not set if no lock file is named, or it is yet to be written. Throws
/// FetchError if the file cannot be obeyed.
std::optional<LockedPackages> locked_packages(const Request& request);

/// Writes a lock file in one step. A link is followed. `before` is what the file had when the search began, and is not
/// set if it did not exist. Throws std::runtime_error if it cannot be written, or has changed since, and then keeps it.
void write_lock_file(const std::string& file, const std::string& text, const std::optional<std::string>& before);

/// Writes a lock file that does not exist, if that is due. Returns the sentence that says so, or why not.
std::string finish_new_lock_file(const std::string& file, const std::string& lines_to_lock, bool has_failed_download);

} // namespace cuda_pathfinder::core
