#include "installs/header_version.hpp"

#include "base/files.hpp"
#include "catalog/cupti_versions.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Whether the line that `text` ends in has `#define` and nothing else so far.
bool ends_in_define(std::string_view text) {
  constexpr std::size_t longest_directive = 40;
  text.remove_prefix(text.size() - std::min(text.size(), longest_directive));
  std::string_view line = trim(text.substr(text.find_last_of("\r\n") + 1));
  if (starts_with(line, byte_order_mark)) {
    line.remove_prefix(byte_order_mark.size());
  }
  return starts_with(line, "#") && trim(line.substr(1)) == "define";
}

/// The number that `macro` is defined as, or Version::unknown.
int macro_value(std::string_view text, std::string_view macro) {
  for (std::size_t at = text.find(macro); at != std::string_view::npos; at = text.find(macro, at + 1)) {
    const std::string_view after = text.substr(at + macro.size(), 80);
    const std::size_t value = after.find_first_not_of(" \t(");
    const bool is_whole_name = value != 0 && value != std::string_view::npos;
    if (is_whole_name && ends_in_define(text.substr(0, at))) {
      return Version::parse(after.substr(value)).major_number();
    }
  }
  return Version::unknown;
}

} // namespace

Version parse_header_version(const VersionHeader& header, std::string_view text) {
  if (header.encoding == VersionEncoding::cupti_api_number) {
    return release_of_cupti_api(macro_value(text, header.macros.front()));
  }
  if (header.encoding == VersionEncoding::cudart_number) {
    const int number = macro_value(text, header.macros.front());
    if (number < 1000) {
      return {};
    }
    return {number / 1000, number % 1000 / 10};
  }
  std::vector<int> numbers;
  for (const std::string_view macro : header.macros) {
    const int number = macro_value(text, macro);
    if (number == Version::unknown) {
      break;
    }
    numbers.push_back(number);
  }
  return Version(numbers);
}

Version header_version(const VersionHeader& header, const std::string& directory) {
  if (header.file.empty()) {
    return {};
  }
  Bytes bytes = Bytes::of_file(under(directory, header.file));
  // The macros are usually near the top. Only whole lines are parsed, so that no number is cut in two.
  const std::string_view top = bytes.read(0, 16U << 10U);
  Version version = parse_header_version(header, top.substr(0, top.rfind('\n')));
  if (!version.has_minor()) {
    version = parse_header_version(header, bytes.read(0, 256U << 10U));
  }
  return version;
}

} // namespace cuda_pathfinder::core
