#include "report/layout.hpp"

namespace cuda_pathfinder::core {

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
