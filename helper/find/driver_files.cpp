#include "find/driver_files.hpp"

#include "catalog/file_names.hpp"
#include "installs/file_release.hpp"

namespace cuda_pathfinder::core {
namespace {

bool has_name_of_real_driver(const std::string& file) { return driver_version(file).has_minor(); }

} // namespace

Version driver_version(const std::string& file) {
  const std::string name = name_of(real_path(file));
  const std::size_t extension = name.find(".so.");
  if (extension == std::string::npos) {
    return {};
  }
  return Version::parse(name.substr(extension + 4));
}

bool is_stub_file(const Component& component, const std::string& file) {
  if (is_among_stubs(file)) {
    return true;
  }
  if (component.kind != ComponentKind::driver || has_name_of_real_driver(file)) {
    return false;
  }
  const std::string beside = under(parent_of(file), "stubs/" + unversioned_name(component));
  return contains(file, "/stubs/") || contains(real_path(file), "/stubs/") || same_content(file, beside);
}

std::string possible_stub_in(const std::string& directory, const Component& driver) {
  for (const NamePattern& name : file_names(driver, Platform{})) {
    if (std::string file = under(directory, name.start()); is_file(file) && !has_name_of_real_driver(file)) {
      return file;
    }
  }
  return {};
}

} // namespace cuda_pathfinder::core
