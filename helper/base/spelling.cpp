#include "base/spelling.hpp"

#include <numeric>

namespace cuda_pathfinder::core {
namespace {

/// The number of characters to insert, delete or replace to turn one text into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

} // namespace

Strings nearest_names(std::string_view name, const std::vector<std::string_view>& known) {
  constexpr std::size_t most_names = 4;
  std::string misspelled = lower(name.substr(0, 64));
  if (starts_with(misspelled, "lib")) {
    misspelled.erase(0, 3);
  }
  Strings nearest;
  std::size_t shortest = 1 + misspelled.size() / 3;
  for (const std::string_view candidate : known) {
    const std::size_t distance = edit_distance(misspelled, lower(candidate));
    if (distance < shortest) {
      shortest = distance;
      nearest.clear();
    }
    if (distance == shortest && nearest.size() < most_names) {
      nearest.emplace_back(candidate);
    }
  }
  return nearest;
}

} // namespace cuda_pathfinder::core
