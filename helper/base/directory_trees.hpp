// Work on a directory with all that it holds. Nothing here throws.
#pragma once

#include "base/text.hpp"

#include <cstdint>
#include <string>

namespace cuda_pathfinder::core {

/// Makes a directory and those above it. Returns the system's words for what went wrong; empty on success.
std::string make_directory(const std::string& path);

/// Whether a file can be made in a directory, which is made first if it is missing.
bool can_write_in(const std::string& directory);

/// A directory of that name among the system's temporary files, which only its owner can enter. Empty if there can be
/// none.
std::string private_temporary_directory(const std::string& name);

/// Replaces `to` by a hard link to `from`, or by a copy where there can be no such link, and makes the directories
/// above it. Returns the system's words for what went wrong; empty on success.
std::string link_file_to(const std::string& from, const std::string& to);

/// The sum of the sizes of its files, in bytes.
std::uint64_t size_of_directory(const std::string& path);

/// The paths, relative to `directory` and sorted, of all that it holds but directories. Links are not followed.
Strings files_below(const std::string& directory);

/// Removes these files of `directory`, and the directories below it that this leaves empty.
void remove_files_below(const std::string& directory, const Strings& files);

/// Replaces `to` by a copy in one step, and makes the directories above it. Returns the system's words for what went
/// wrong; empty on success.
std::string copy_file_to(const std::string& from, const std::string& to);

} // namespace cuda_pathfinder::core
