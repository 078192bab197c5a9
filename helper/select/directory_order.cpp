#include "select/directory_order.hpp"

namespace cuda_pathfinder::core {

void DirectoryOrder::wish(const std::string& first, const std::string& second, bool strong) {
  bool& known = wishes_[{first, second}];
  known = known || strong;
}

void DirectoryOrder::sort() {
  for (auto rest = directories_.begin(); rest != directories_.end(); ++rest) {
    const auto resistance = [&](const std::string& directory) {
      int worst = 0;
      for (auto other = rest; other != directories_.end(); ++other) {
        if (const auto wish = wishes_.find({*other, directory}); wish != wishes_.end()) {
          worst = std::max(worst, wish->second ? 2 : 1);
        }
      }
      return worst;
    };
    const auto next =
        std::min_element(rest, directories_.end(), [&](const std::string& left, const std::string& right) {
          return !wishes_.empty() && resistance(left) < resistance(right);
        });
    std::rotate(rest, next, next + 1);
  }
}

Strings DirectoryOrder::with_predecessors(const Strings& own) const {
  Strings result;
  for (auto directory = directories_.rbegin(); directory != directories_.rend(); ++directory) {
    const auto follows = [&](const std::string& later) { return wishes_.count({*directory, later}) != 0; };
    if (has(own, *directory) || std::any_of(result.begin(), result.end(), follows)) {
      result.insert(result.begin(), *directory);
    }
  }
  return result;
}

} // namespace cuda_pathfinder::core
