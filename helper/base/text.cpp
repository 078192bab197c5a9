#include "base/text.hpp"

#include <array>
#include <cstdint>

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view white_space = " \t\r\n";
constexpr std::string_view hex_digits = "0123456789abcdef";

char lower_letter(char character) {
  return character >= 'A' && character <= 'Z' ? static_cast<char>(character + 32) : character;
}

char upper_letter(char character) {
  return character >= 'a' && character <= 'z' ? static_cast<char>(character - 32) : character;
}

} // namespace

Strings split_keeping_empty(std::string_view text, std::string_view separators) {
  Strings parts;
  if (text.empty()) {
    return parts;
  }
  // string_view::find_first_of would call memchr for each letter.
  std::array<bool, 256> is_separator{};
  for (const char separator : separators) {
    is_separator[static_cast<unsigned char>(separator)] = true;
  }
  std::size_t start = 0;
  for (std::size_t end = 0; end <= text.size(); ++end) {
    if (end == text.size() || is_separator[static_cast<unsigned char>(text[end])]) {
      parts.emplace_back(text.substr(start, end - start));
      start = end + 1;
    }
  }
  return parts;
}

Strings split(std::string_view text, std::string_view separators) {
  Strings parts = split_keeping_empty(text, separators);
  parts.erase(std::remove(parts.begin(), parts.end(), std::string()), parts.end());
  return parts;
}

Strings words(std::string_view text) { return split(text, " "); }

Strings lines(std::string_view text) {
  if (starts_with(text, byte_order_mark)) {
    text.remove_prefix(byte_order_mark.size());
  }
  return split(text, "\r\n");
}

std::string join(const Strings& parts, std::string_view separator) {
  std::string text;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    if (index > 0) {
      text += separator;
    }
    text += parts[index];
  }
  return text;
}

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(white_space);
  if (first == std::string_view::npos) {
    return {};
  }
  return text.substr(first, text.find_last_not_of(white_space) - first + 1);
}

std::string lower(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), lower_letter);
  return result;
}

std::string upper(std::string_view text) {
  std::string result(text);
  std::transform(result.begin(), result.end(), result.begin(), upper_letter);
  return result;
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

bool starts_with(std::string_view text, std::string_view prefix) { return text.substr(0, prefix.size()) == prefix; }

bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](char a, char b) { return lower_letter(a) == lower_letter(b); });
}

bool is_one_of(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::find(choices.begin(), choices.end(), text) != choices.end();
}

bool is_control_character(char character) { return static_cast<unsigned char>(character) < 0x20 || character == 0x7F; }

bool is_digit(char character) { return character >= '0' && character <= '9'; }

Strings shell_words(std::string_view text, bool escapes_all) {
  constexpr std::string_view escapable = " \"'$";
  constexpr char no_quote = '\0';
  Strings arguments(1);
  char open_quote = no_quote;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    const bool is_escape = character == '\\' && open_quote != '\'' && index + 1 < text.size() &&
                           (escapes_all || escapable.find(text[index + 1]) != std::string_view::npos);
    if (is_escape) {
      arguments.back() += text[++index];
    } else if (open_quote != no_quote && character == open_quote) {
      open_quote = no_quote;
    } else if (open_quote == no_quote && (character == '"' || character == '\'')) {
      open_quote = character;
    } else if (open_quote != no_quote || white_space.find(character) == std::string_view::npos) {
      arguments.back() += character;
    } else if (!arguments.back().empty()) {
      arguments.emplace_back();
    }
  }
  if (arguments.back().empty()) {
    arguments.pop_back();
  }
  return arguments;
}

std::string shell_quote(std::string_view text) {
  if (!text.empty() && text.find_first_of(" \t\n\"'\\$`*?[]{}()<>|&;#~!") == std::string_view::npos) {
    return std::string(text);
  }
  // Double quotes also work in cmd.exe and PowerShell.
  if (text.find_first_of("\"\\$`!") == std::string_view::npos) {
    return "\"" + std::string(text) + "\"";
  }
  return "'" + replace_all(text, "'", "'\\''") + "'";
}

std::string hex_byte(unsigned char byte) { return {hex_digits[byte >> 4U], hex_digits[byte & 15U]}; }

std::string printable(std::string_view text) {
  std::string result;
  for (const char character : text) {
    if (is_control_character(character)) {
      result += "\\x" + hex_byte(static_cast<unsigned char>(character));
    } else {
      result += character;
    }
  }
  return result;
}

std::string digest(std::string_view text) {
  std::uint64_t state = 0xCBF29CE484222325U; // FNV-1a
  for (const char character : text) {
    state = (state ^ static_cast<unsigned char>(character)) * 0x100000001B3U;
  }
  std::string result;
  for (int digit = 0; digit < 16; ++digit, state >>= 4U) {
    result += hex_digits[state & 15U];
  }
  return result;
}

} // namespace cuda_pathfinder::core
