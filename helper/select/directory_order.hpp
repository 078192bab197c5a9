// Orders directories so that each wanted file is the first of its name. Include paths and run paths both need it.
#pragma once

#include "base/text.hpp"

#include <map>

namespace cuda_pathfinder::core {

class DirectoryOrder {
public:
  void add(const std::string& directory) { add_unique(directories_, directory); }
  /// `first` has a wanted file of which `second` has another copy. A weak wish gives way to a strong one.
  void wish(const std::string& first, const std::string& second, bool strong);
  [[nodiscard]] const Strings& directories() const { return directories_; }

  /// Grants every wish that no cycle prevents; otherwise keeps the order of adding.
  void sort();
  /// `own`, in order, with the directories that must precede them. Lists made so can be joined in any order.
  [[nodiscard]] Strings with_predecessors(const Strings& own) const;

private:
  Strings directories_;
  std::map<std::pair<std::string, std::string>, bool> wishes_;
};

} // namespace cuda_pathfinder::core
