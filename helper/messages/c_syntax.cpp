#include "messages/c_syntax.hpp"

namespace cuda_pathfinder::core {

std::string c_string(std::string_view text) {
  std::string literal = "\"";
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < 0x20 || byte > 0x7E || character == '"' || character == '\\' || character == '?') {
      literal += "\\" + std::to_string(byte / 64) + std::to_string(byte / 8 % 8) + std::to_string(byte % 8);
    } else {
      literal += character;
    }
  }
  return literal + "\"";
}

std::string c_braces(const Strings& items) { return "{" + join(items, ", ") + "}"; }

} // namespace cuda_pathfinder::core
