#include "pin/opened_libraries.hpp"

#include "catalog/file_names.hpp"
#include "select/library_needs.hpp"

namespace cuda_pathfinder::core {

OpenedLibraries plan_opened_libraries(Inventory& inventory, const Strings& files) {
  OpenedLibraries plan;
  for (const std::string& path : files) {
    const std::string soname = inventory.dynamic_linker.soname_of(path);
    const Artifact& opened = inventory.examine(*library_with_file_name(soname, Platform{}), FileKind::library, path);
    const auto add = [&](const std::string& name, const std::string& file) {
      plan.target_by_link[name] = file;
      if (opened.binary->runpath && !same_file(file, opened.file)) {
        add_unique(plan.needed, file);
      }
    };
    add(unversioned_name(soname), path);
    for (const Artifact* library : with_needed_libraries(inventory, opened)) {
      for (const std::string& companion : companions_beside(inventory, *library)) {
        add(name_of(companion), companion);
      }
      add(library->soname(), library->file);
    }
  }
  return plan;
}

std::string opened_libraries_directory(const std::string& work_directory) { return under(work_directory, "opened"); }

} // namespace cuda_pathfinder::core
