#include "base/search_path.hpp"

#include "base/files.hpp"

#include <set>

namespace cuda_pathfinder::core {

SearchPath::SearchPath(const Strings& directories) : index_(std::make_shared<Index>()) {
  std::set<std::string> seen;
  for (const std::string& directory : directories) {
    if (seen.insert(directory).second) {
      index_->directories.push_back(directory);
    }
  }
}

Strings SearchPath::directories_for(const Strings& names) const {
  constexpr std::size_t most_without_index = 24;
  if (index_->directories.size() <= most_without_index) {
    return index_->directories;
  }
  for (std::size_t position = 0; !index_->is_made && position < index_->directories.size(); ++position) {
    for (const std::string& name : list_directory(index_->directories[position])) {
      index_->positions_by_name[name].push_back(position);
    }
  }
  index_->is_made = true;
  std::set<std::size_t> positions;
  for (const std::string& name : names) {
    const std::vector<std::size_t>& more = index_->positions_by_name[name];
    positions.insert(more.begin(), more.end());
  }
  return texts_of(positions, [&](const std::size_t position) { return index_->directories[position]; });
}

} // namespace cuda_pathfinder::core
