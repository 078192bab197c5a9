// The file system. Nothing here throws, and nothing opens what is not a regular file, so a FIFO cannot block us.
// platform/files_*.cpp defines the functions that are called most.
#pragma once

#include "base/bytes.hpp"
#include "base/name_pattern.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

#include <map>
#include <optional>

namespace cuda_pathfinder::core {

/// What a path leads to once symbolic links are followed.
enum class FileType {
  missing,
  regular,
  directory,
  special, ///< a FIFO, a socket or a device
  loop,    ///< the links lead in a circle
  denied,  ///< a directory on the way cannot be entered
};

FileType file_type(const std::string& path);
inline bool is_file(const std::string& path) { return file_type(path) == FileType::regular; }
inline bool is_directory(const std::string& path) { return file_type(path) == FileType::directory; }
bool is_link(const std::string& path);
bool is_executable(const std::string& path);

/// `path` with all links resolved, or unchanged if that fails.
std::string real_path(const std::string& path);
/// `path` with the links of its directory resolved, and its own name kept.
std::string with_real_directory(const std::string& path);
/// Whether both paths lead to one file, through symbolic or hard links.
bool same_file(const std::string& left, const std::string& right);
bool same_content(const std::string& left, const std::string& right);

/// What a symbolic link holds. Empty if `path` is no link.
std::string link_target(const std::string& path);
/// Tells whether a file or link is still the one that we wrote. Of a large file, the size and the first MiB count.
std::string file_fingerprint(const std::string& path);
std::string content_fingerprint(std::string_view start, std::uint64_t size);

/// The names in a directory, in no particular order.
Strings list_directory(const std::string& directory);
/// The paths in a directory whose names match `pattern`, highest version first.
Strings list_matching(const std::string& directory, const NamePattern& pattern);

/// The same, but an exact name is looked up as it is spelled, without a listing.
Strings files_matching(const std::string& directory, const NamePattern& pattern);
/// Those in a file's directory, or else in the directory that its link leads to.
Strings files_beside(const std::string& file, const NamePattern& pattern);

/// A text that changes whenever the file does. Empty if there is no such file or directory.
std::string file_stamp(const std::string& path);
/// The first `limit` bytes of a file. Empty if it cannot be read.
std::string read_start(const std::string& path, std::size_t limit);

/// Replaces a file in one step, so that no reader sees half of it. If it has this content already, it is left alone.
[[nodiscard]] bool write_file(const std::string& path, std::string_view content);
/// The same for a file that can be run.
[[nodiscard]] bool write_script(const std::string& path, std::string_view content);
/// As write_file, but it fails if anything has that name.
[[nodiscard]] bool write_new_file(const std::string& path, std::string_view content);
/// Removes a file, a link or an empty directory, if there is one.
void remove_file(const std::string& path);
/// Removes a directory with all that it holds. Links are not followed.
void remove_directory(const std::string& path);
/// Makes a symbolic link, and the directories above it.
[[nodiscard]] bool make_link(const std::string& path, const std::string& target);
/// Renames in one step. This fails if `to` is a directory that holds anything.
[[nodiscard]] bool rename_path(const std::string& from, const std::string& to);

/// Replaces the symbolic links in a directory by these. If that leaves it empty, it is removed.
[[nodiscard]] bool replace_directory_of_links(const std::string& directory,
                                              const std::map<std::string, std::string>& target_by_name);

} // namespace cuda_pathfinder::core
