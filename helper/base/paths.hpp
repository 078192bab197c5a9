// Paths as text. They are UTF-8, with forward slashes on every platform. Nothing here touches the file system.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace cuda_pathfinder::core {

/// `<directory>/<relative>`, or `directory` itself if `relative` is empty or ".".
std::string under(std::string_view directory, std::string_view relative);
std::string parent_of(std::string_view path);
std::string name_of(std::string_view path);
/// What follows the last dot in the name, in lower case; empty if there is no dot.
std::string extension_of(std::string_view path);
/// `directory`, its parent, and so on up to the root. Empty for an empty path.
std::vector<std::string> directory_and_ancestors(std::string directory);
bool is_absolute(std::string_view path);
/// Whether `path` is `directory` or is inside it.
bool is_within(std::string_view path, std::string_view directory);

/// Whether a directory is /usr or /usr/local, also below a sysroot. Those hold all kinds of software, not only CUDA.
bool is_system_prefix(std::string_view directory);
/// `path` without its last parts `tail`, as "/a" for "/a/b/c" and "b/c". Empty if it does not end in them.
std::string without_tail(std::string_view path, std::string_view tail);

} // namespace cuda_pathfinder::core
