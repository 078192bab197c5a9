// Remembers the names in directories that are asked about many times.
#pragma once

#include "base/text.hpp"

#include <map>

namespace cuda_pathfinder::core {

class DirectoryListings {
public:
  /// The names in a directory, sorted. Empty if it cannot be read.
  const Strings& names_in(const std::string& directory);
  Strings names_starting_with(const std::string& directory, const std::string& prefix);

private:
  std::map<std::string, Strings> names_by_directory_;
};

} // namespace cuda_pathfinder::core
