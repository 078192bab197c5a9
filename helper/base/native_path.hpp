// Converts between our paths, which are UTF-8 text with forward slashes, and those of the standard library.
#pragma once

#include <filesystem>
#include <string>

namespace cuda_pathfinder::core {

/// Empty if the system cannot represent the text. Windows refuses text that is not UTF-8, and no file has such a name.
std::filesystem::path native_path(const std::string& path);
/// Empty if the path cannot be written in UTF-8.
std::string path_text(const std::filesystem::path& path);

} // namespace cuda_pathfinder::core
