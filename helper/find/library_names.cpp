#include "find/library_names.hpp"

#include "catalog/file_names.hpp"

namespace cuda_pathfinder::core {
namespace {

/// On Windows the catalog's patterns already match any major.
bool may_have_newer_soname(const Component& component, const Platform& target) {
  return !target.windows() && component.soname_scheme == SonameScheme::per_cuda_major;
}

void add_newer_sonames(const Component& component, const Strings& existing, std::vector<NamePattern>& names) {
  for (const std::string& name : existing) {
    if (is_newer_soname(component, name)) {
      names.push_back({name});
    }
  }
}

} // namespace

std::vector<NamePattern> library_names_in_system(const Component& component, const Platform& target,
                                                 DynamicLinkerModel& dynamic_linker) {
  std::vector<NamePattern> names = file_names(component, target);
  if (may_have_newer_soname(component, target)) {
    add_newer_sonames(component, dynamic_linker.names_starting_with(soname_prefix(component)), names);
  }
  return names;
}

std::vector<NamePattern> library_names_in_directory(const Component& component, const Platform& target,
                                                    const std::string& directory, DirectoryListings& listings) {
  std::vector<NamePattern> names = file_names(component, target);
  if (may_have_newer_soname(component, target)) {
    add_newer_sonames(component, listings.names_starting_with(directory, soname_prefix(component)), names);
  }
  return names;
}

} // namespace cuda_pathfinder::core
