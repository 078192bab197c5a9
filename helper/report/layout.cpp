#include "report/layout.hpp"

#include "base/paths.hpp"

namespace cuda_pathfinder::core {

namespace {

std::size_t width_of(const std::string& word, PathWidth path_width) {
  const std::size_t start = std::min(word.find_first_not_of("(\""), word.size());
  const bool is_path = is_absolute(word.substr(start));
  return is_path && path_width == PathWidth::ignored ? 0 : word.size();
}

} // namespace

Strings wrap(const std::string& text, const std::string& first_prefix, const std::string& later_prefix,
             std::size_t width, PathWidth path_width) {
  Strings lines;
  std::size_t used = 0;
  for (const std::string& word : split_keeping_empty(printable(text), " ")) {
    const std::size_t word_width = width_of(word, path_width);
    if (!lines.empty() && used + 1 + word_width <= width) {
      lines.back() += " " + word;
      used += 1 + word_width;
    } else {
      const std::string& prefix = lines.empty() ? first_prefix : later_prefix;
      lines.push_back(prefix + word);
      used = prefix.size() + word_width;
    }
  }
  return lines;
}

std::string wrapped(const std::string& text, const std::string& first_prefix, const std::string& later_prefix) {
  return as_lines(wrap(text, first_prefix, later_prefix, screen_width, PathWidth::counted));
}

std::string as_lines(const Strings& texts, const std::string& prefix) {
  std::string result;
  for (const std::string& text : texts) {
    result += prefix + printable(text) + "\n";
  }
  return result;
}

std::string as_table(const std::vector<Strings>& rows, const std::string& prefix) {
  std::vector<std::size_t> widths;
  for (const Strings& row : rows) {
    widths.resize(row.size());
    for (std::size_t column = 0; column < row.size(); ++column) {
      widths[column] = std::max(widths[column], row[column].size());
    }
  }
  Strings texts;
  for (const Strings& row : rows) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      line += row[column] + std::string(widths[column] + 2 - row[column].size(), ' ');
    }
    texts.emplace_back(trim(line));
  }
  return as_lines(texts, prefix);
}

} // namespace cuda_pathfinder::core
