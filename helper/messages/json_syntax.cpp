#include "messages/json_syntax.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The length of the UTF-8 sequence at the start of `text`, or 0 if it is not a valid one.
std::size_t utf8_sequence_length(std::string_view text) {
  const auto byte = [&](std::size_t index) {
    return index < text.size() ? static_cast<unsigned char>(text[index]) : 0U;
  };
  const unsigned first = byte(0);
  if (first < 0x80) {
    return 1;
  }
  const bool is_overlong = first < 0xC2 || (first == 0xE0 && byte(1) < 0xA0) || (first == 0xF0 && byte(1) < 0x90);
  const bool is_surrogate = first == 0xED && byte(1) > 0x9F;
  const bool is_beyond_unicode = first > 0xF4 || (first == 0xF4 && byte(1) > 0x8F);
  if (is_overlong || is_surrogate || is_beyond_unicode) {
    return 0;
  }
  std::size_t length = 2;
  if (first >= 0xF0) {
    length = 4;
  } else if (first >= 0xE0) {
    length = 3;
  }
  for (std::size_t index = 1; index < length; ++index) {
    if ((byte(index) & 0xC0U) != 0x80) {
      return 0;
    }
  }
  return length;
}

/// The items between brackets, one on each line and indented.
std::string indented_block(const std::string& open, const Strings& items, const std::string& close) {
  if (items.empty()) {
    return open + close;
  }
  return open + "\n  " + replace_all(join(items, ",\n"), "\n", "\n  ") + "\n" + close;
}

} // namespace

std::string json_string(std::string_view text) {
  std::string result = "\"";
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::size_t length = utf8_sequence_length(text);
    if (length == 0) {
      result += "\\udc" + hex_byte(byte);
    } else if (byte == '\n') {
      result += "\\n";
    } else if (byte < 0x20) {
      result += "\\u00" + hex_byte(byte);
    } else if (byte == '"' || byte == '\\') {
      result += {'\\', text[0]};
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result + "\"";
}

std::string json_string_or_null(std::string_view text) { return text.empty() ? "null" : json_string(text); }

std::string json_bool(bool value) { return value ? "true" : "false"; }

std::string json_strings(const Strings& texts) { return "[" + join(texts_of(texts, json_string), ", ") + "]"; }

std::string json_array(const Strings& values) { return indented_block("[", values, "]"); }

std::string json_object(const JsonFields& fields) {
  Strings items;
  for (const auto& [key, value] : fields) {
    items.push_back(json_string(key) + ": " + value);
  }
  return indented_block("{", items, "}");
}

std::string json_document(JsonFields fields) {
  fields.insert(fields.begin(), {"schema", "1"});
  return json_object(fields) + "\n";
}

} // namespace cuda_pathfinder::core
