#include "python_module/module_needs.hpp"

#include "catalog/file_names.hpp"
#include "pin/inspection.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Null unless the component is a shared library that the build has selected, and is not the driver's.
const Artifact* selected_library(Inventory& inventory, const Component* component) {
  const SelectedFile* file = component != nullptr ? inventory.request.earlier.file_of(component->name) : nullptr;
  if (file == nullptr || component->kind != ComponentKind::library || !read_binary(file->path).is_library) {
    return nullptr;
  }
  return &inventory.examine(*component, FileKind::library, file->path, file->source);
}

void add_after_its_needs(std::vector<ModuleLibrary>& list, Artifacts& visited, Inventory& inventory,
                         const ModuleLibrary& library) {
  if (library.file == nullptr || std::any_of(visited.begin(), visited.end(), [&](const Artifact* other) {
        return other->component == library.file->component;
      })) {
    return;
  }
  visited.push_back(library.file);
  for (const std::string& name : library.file->binary->needed) {
    const Artifact* needed = selected_library(inventory, library_with_file_name(name, inventory.machine.target));
    add_after_its_needs(list, visited, inventory, {needed, name, library.is_optional});
  }
  for (const Dependency& dependency : library.file->component->dependencies) {
    if (const Artifact* opened = selected_library(inventory, &dependency.component())) {
      add_after_its_needs(list, visited, inventory, {opened, opened->soname(), true});
    }
  }
  list.push_back(library);
}

} // namespace

std::vector<ModuleLibrary> libraries_of_module(Inventory& inventory, const std::string& module) {
  std::vector<ModuleLibrary> list;
  Artifacts visited;
  // This also follows the project's own shared libraries.
  for (const Inspection::Library& library : predict_loading(inventory, module).libraries) {
    const Component* component = library_with_file_name(name_of(library.name), inventory.machine.target);
    if (library.opened_later) {
      continue;
    }
    add_after_its_needs(list, visited, inventory, {selected_library(inventory, component), library.name, false});
    for (ModuleLibrary& listed : list) {
      listed.is_optional = listed.is_optional && listed.file->component != component;
    }
  }
  return list;
}

std::vector<ModuleLibrary> selected_libraries(Inventory& inventory) {
  std::vector<ModuleLibrary> list;
  for (const SelectedFile& file : inventory.request.earlier.files) {
    if (const Artifact* library = selected_library(inventory, find_component(file.component))) {
      list.push_back({library, library->soname(), false});
    }
  }
  return list;
}

} // namespace cuda_pathfinder::core
