#include "base/native_path.hpp"

namespace cuda_pathfinder::core {

std::filesystem::path native_path(const std::string& path) {
  try {
    return std::filesystem::u8path(path);
  } catch (const std::exception&) {
    return {};
  }
}

std::string path_text(const std::filesystem::path& path) {
  if constexpr (std::filesystem::path::preferred_separator == '/') {
    return path.string();
  }
  try {
    // This is a std::string in C++17 and a std::u8string later. Users compile the loader with either.
    const auto text = path.generic_u8string();
    return {text.begin(), text.end()};
  } catch (const std::exception&) {
    return {};
  }
}

} // namespace cuda_pathfinder::core
