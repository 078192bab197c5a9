#include "messages/layout.hpp"

#include "base/paths.hpp"

namespace cuda_pathfinder::core {

namespace {

bool starts_path(const std::string& word) {
  return is_absolute(word.substr(std::min(word.find_first_not_of("(\""), word.size())));
}

/// The index of the last word of the path that starts at `first`. A directory's name may have spaces, as in
/// "C:/Program Files/NVIDIA GPU Computing Toolkit/CUDA", so a path is taken to go on if a slash follows soon.
std::size_t end_of_path(const Strings& words, std::size_t first) {
  constexpr std::size_t most_spaces_in_a_name = 3;
  std::size_t last = first;
  for (std::size_t index = first + 1; index < words.size() && index <= last + most_spaces_in_a_name; ++index) {
    const std::string& before = words[index - 1];
    if (starts_path(words[index]) || before.empty() || contains(".,;:", before.substr(before.size() - 1))) {
      break;
    }
    if (contains(words[index], "/")) {
      last = index;
    }
  }
  return last;
}

} // namespace

Strings wrap(const std::string& text, const std::string& first_prefix, const std::string& later_prefix,
             std::size_t width, PathWidth path_width) {
  const Strings words = split_keeping_empty(printable(text), " ");
  Strings lines;
  std::size_t used = 0;
  for (std::size_t index = 0; index < words.size(); ++index) {
    std::string word = words[index];
    const bool is_path = starts_path(word);
    for (const std::size_t last = is_path ? end_of_path(words, index) : index; index < last;) {
      word += " " + words[++index];
    }
    const std::size_t word_width = is_path && path_width == PathWidth::ignored ? 0 : word.size();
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
