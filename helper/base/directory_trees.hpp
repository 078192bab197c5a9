// Work on a directory with all that it holds. Nothing here throws.
#pragma once

#include <cstdint>
#include <string>

namespace cuda_pathfinder::core {

/// Makes a directory and those above it. Returns the system's words for what went wrong; empty on success.
std::string make_directory(const std::string& path);

/// Gives `to` a hard link to each file below `from`, or a copy where the file system has no such links. A file that
/// `to` has already stays. Returns the system's words for what went wrong; empty on success.
std::string link_files_into(const std::string& from, const std::string& to);

/// The sum of the sizes of its files, in bytes.
std::uint64_t size_of_directory(const std::string& path);

} // namespace cuda_pathfinder::core
