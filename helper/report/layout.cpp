#include "report/layout.hpp"

namespace cuda_pathfinder::core {

std::string wrapped(const std::string& text, const std::string& first_prefix, const std::string& later_prefix) {
  std::string result;
  std::string line;
  for (const std::string& word : split_keeping_empty(printable(text), " ")) {
    if (line.empty()) {
      line = first_prefix + word;
    } else if (line.size() + 1 + word.size() <= screen_width) {
      line += " " + word;
    } else {
      result += line + "\n";
      line = later_prefix + word;
    }
  }
  return line.empty() ? result : result + line + "\n";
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
