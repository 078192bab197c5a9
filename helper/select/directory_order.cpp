#include "select/directory_order.hpp"

namespace cuda_pathfinder::core {

void DirectoryOrder::put_before(const std::string& first, const std::string& second, Strength strength) {
  constraints_[{first, second}] = std::max(constraint(first, second), strength);
}

DirectoryOrder::Strength DirectoryOrder::constraint(const std::string& first, const std::string& second) const {
  if (constraints_.empty()) { // the usual case
    return Strength::none;
  }
  const auto found = constraints_.find({first, second});
  return found == constraints_.end() ? Strength::none : found->second;
}

void DirectoryOrder::sort() {
  for (auto unsorted = directories_.begin(); unsorted != directories_.end(); ++unsorted) {
    // The strongest constraint that would be broken if `directory` came next.
    const auto cost_of_taking = [&](const std::string& directory) {
      Strength strongest = Strength::none;
      for (auto other = unsorted; other != directories_.end(); ++other) {
        strongest = std::max(strongest, constraint(*other, directory));
      }
      return strongest;
    };
    const auto next =
        std::min_element(unsorted, directories_.end(), [&](const std::string& left, const std::string& right) {
          return cost_of_taking(left) < cost_of_taking(right);
        });
    std::rotate(unsorted, next, next + 1);
  }
}

Strings DirectoryOrder::with_predecessors(const Strings& own) const {
  Strings result;
  for (auto directory = directories_.rbegin(); directory != directories_.rend(); ++directory) {
    const auto must_follow = [&](const std::string& later) { return constraint(*directory, later) != Strength::none; };
    if (has(own, *directory) || has_any(result, must_follow)) {
      result.insert(result.begin(), *directory);
    }
  }
  return result;
}

} // namespace cuda_pathfinder::core
