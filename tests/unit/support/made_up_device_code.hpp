// The content of a .nv_fatbin section, from short descriptions.
#pragma once

#include "base/text.hpp"
#include "base/version.hpp"

#include <cstdint>

namespace test {

inline std::string little_endian(std::uint64_t number, std::size_t width) {
  std::string bytes;
  for (std::size_t index = 0; index < width; ++index) {
    bytes += static_cast<char>(number >> (8 * index));
  }
  return bytes;
}

/// `kind` is 1 for PTX, and 2 for machine code.
inline std::string made_up_entry(unsigned kind, unsigned architecture, const cuda_pathfinder::core::Version& version,
                                 std::uint64_t flags = 0, const std::string& content = "") {
  return little_endian(kind, 4) + little_endian(64, 4) + little_endian(content.size(), 8) + std::string(8, '\0') +
         little_endian(static_cast<unsigned>(version.part(1)), 2) +
         little_endian(static_cast<unsigned>(version.part(0)), 2) + little_endian(architecture, 4) +
         std::string(8, '\0') + little_endian(flags, 8) + std::string(16, '\0') + content;
}

inline std::string made_up_container(const cuda_pathfinder::core::Strings& entries) {
  const std::string content = cuda_pathfinder::core::join(entries, "");
  return little_endian(0xBA55ED50, 4) + little_endian(1, 2) + little_endian(16, 2) + little_endian(content.size(), 8) +
         content;
}

} // namespace test
