#include "base/directory_listings.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {

const Strings& DirectoryListings::names_in(const std::string& directory) {
  const auto [entry, is_new] = names_by_directory_.try_emplace(directory);
  if (is_new) {
    entry->second = list_directory(directory);
    std::sort(entry->second.begin(), entry->second.end());
  }
  return entry->second;
}

Strings DirectoryListings::names_starting_with(const std::string& directory, const std::string& prefix) {
  const Strings& names = names_in(directory);
  const auto first = std::lower_bound(names.begin(), names.end(), prefix);
  return {first, std::find_if(first, names.end(), [&](const std::string& name) { return !starts_with(name, prefix); })};
}

} // namespace cuda_pathfinder::core
