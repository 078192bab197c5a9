// Orders directories so that each selected file is the first of its name. Include paths and run paths both need this.
#pragma once

#include "base/text.hpp"

#include <map>

namespace cuda_pathfinder::core {

class DirectoryOrder {
public:
  /// If the constraints form a cycle, a preference is given up before a requirement.
  enum class Strength { none, preferred, required };

  void add(const std::string& directory) { add_unique(directories_, directory); }
  /// `first` should come before `second`, because it has a selected file of which `second` has another copy.
  void put_before(const std::string& first, const std::string& second, Strength strength);
  /// Meets every constraint that is not part of a cycle. Otherwise it keeps the order in which they were added.
  void sort();

  [[nodiscard]] const Strings& directories() const { return directories_; }
  /// Some of the directories, in order, together with those that must come before them. Lists that are made this way
  /// can be concatenated in any order, as CMake does for a target that links several of ours.
  [[nodiscard]] Strings with_predecessors(const Strings& own) const;

private:
  [[nodiscard]] Strength constraint(const std::string& first, const std::string& second) const;

  Strings directories_;
  std::map<std::pair<std::string, std::string>, Strength> constraints_;
};

} // namespace cuda_pathfinder::core
