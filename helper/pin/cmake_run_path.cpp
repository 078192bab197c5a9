#include "pin/cmake_run_path.hpp"

namespace cuda_pathfinder::core {

std::string imported_location_of(const Artifact& library) {
  if (!is_link(library.file)) {
    return library.file;
  }
  const std::string real_file = real_path(library.file);
  return same_file(under(parent_of(real_file), library.soname()), real_file) ? real_file : library.file;
}

bool cmake_run_path_suffices(const ComponentPlan& component, const BuildDirectories& build) {
  if (has_any(component.needed_entries, [](const NeededEntry& entry) { return is_absolute(entry.recorded_name); })) {
    return false;
  }
  Strings run_path;
  for (const Artifact* file : component.resolved->closure.files) {
    if (file->component->kind != ComponentKind::library) {
      continue;
    }
    const bool is_own = file == component.resolved->leading_file;
    const std::string directory = parent_of(is_own ? imported_location_of(*file) : file->file);
    const Strings& implicit = build.implicit_link_directories;
    if (!has_any(implicit, [&](const std::string& each) { return same_file(each, directory); })) {
      add_unique(run_path, directory);
    }
  }
  const Strings files = component.resolved->loaded_files();
  return std::all_of(files.begin(), files.end(), [&](const std::string& file) {
    return has_any(run_path, [&](const std::string& each) { return same_file(under(each, name_of(file)), file); });
  });
}

} // namespace cuda_pathfinder::core
