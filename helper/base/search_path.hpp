// A list of directories that is searched for many names, as by a linker. Copies are cheap.
#pragma once

#include "base/text.hpp"

#include <map>
#include <memory>

namespace cuda_pathfinder::core {

class SearchPath {
public:
  SearchPath(const Strings& directories = {});

  /// The directories, in order, that may have one of `names`. A long list is indexed, so that a thousand libraries in a
  /// thousand directories do not take a million tries.
  [[nodiscard]] Strings directories_for(const Strings& names) const;

private:
  struct Index {
    Strings directories;
    std::map<std::string, std::vector<std::size_t>> positions_by_name;
    bool is_made = false;
  };

  std::shared_ptr<Index> index_;
};

} // namespace cuda_pathfinder::core
