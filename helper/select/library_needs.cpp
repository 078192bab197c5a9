#include "select/library_needs.hpp"

#include "catalog/file_names.hpp"
#include "installs/wheel_names.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

bool can_be_loaded(const Artifact& library) {
  return library.component->kind == ComponentKind::library && library.binary != nullptr && !library.defect &&
         !library.is_stub;
}

void add_after_needed_libraries(Artifacts& list, std::vector<const Component*>& visited, Inventory& inventory,
                                const Artifact& library) {
  visited.push_back(library.component);
  const auto add = [&](const Component* component) {
    if (const Artifact* needed =
            component != nullptr && !has(visited, component) ? library_for(inventory, *component, library) : nullptr) {
      add_after_needed_libraries(list, visited, inventory, *needed);
    }
  };
  for (const std::string& name : library.binary->needed) {
    add(library_with_file_name(name, inventory.machine.target));
  }
  for (const Dependency& dependency : library.component->dependencies) {
    add(&dependency.component());
  }
  list.push_back(&library);
}

void add_included_headers(std::vector<const Component*>& header_sets, const Component& component) {
  for (const Dependency& included : component.included_headers) {
    add_unique(header_sets, &included.component());
    add_included_headers(header_sets, included.component());
  }
}

} // namespace

const Artifact* library_for(Inventory& inventory, const Component& component, const Artifact& neighbour) {
  if (component.kind != ComponentKind::library) {
    return nullptr;
  }
  Artifacts candidates;
  if (const SelectedFile* file = inventory.request.earlier.file_of(component.name)) {
    candidates.push_back(&inventory.examine(component, FileKind::library, file->path));
  } else {
    candidates = inventory.candidates(component, FileKind::library, {neighbour.source, neighbour.install});
  }
  for (const Artifact* library : candidates) {
    const bool is_one_package = component.package == neighbour.component->package;
    if (can_be_loaded(*library) && library->cuda.has_same_major_as(neighbour.cuda) &&
        !(is_one_package && releases_differ(*library, neighbour))) {
      return library;
    }
  }
  return nullptr;
}

Artifacts with_needed_libraries(Inventory& inventory, const Artifact& library) {
  Artifacts list;
  std::vector<const Component*> visited;
  if (can_be_loaded(library)) {
    add_after_needed_libraries(list, visited, inventory, library);
  }
  return list;
}

Strings companions_beside(Inventory& inventory, const Artifact& library) {
  Strings waiting;
  for (const CompanionName& name : companion_names(*library.component, inventory.machine.target, library.cuda)) {
    add_all_unique(waiting, files_beside(library.file, name.pattern));
  }
  const auto is_ready = [&](const std::string& file) {
    const Strings& needed = inventory.dynamic_linker.binary(file).needed;
    return !has_any(waiting, [&](const std::string& other) { return has(needed, name_of(other)); });
  };
  Strings companions;
  while (!waiting.empty()) {
    const auto ready = std::find_if(waiting.begin(), waiting.end(), is_ready);
    const auto next = ready == waiting.end() ? waiting.begin() : ready;
    companions.push_back(*next);
    waiting.erase(next);
  }
  return companions;
}

std::vector<const Component*> header_sets_for_jit() {
  std::vector<const Component*> header_sets;
  add_included_headers(header_sets, component_named("nvrtc"));
  return header_sets;
}

std::string range_from(const Version& version) {
  return ">=" + version.release().text() + ",<" + std::to_string(version.major_number() + 1);
}

std::string requirement_for_library(const Artifact& library, int major, bool is_linked) {
  std::string name = wheel_name(*library.component->package, major);
  const Version version = library.reported_version();
  if (name.empty() || !version.known()) {
    return name;
  }
  if (is_linked && is_name_of_one_release(*library.component, library.soname())) {
    // Even an update within a release renames CUPTI's DLL.
    const bool is_dll = ends_with(lower(library.soname()), ".dll");
    return name + "==" + (is_dll ? version : version.release()).text() + ".*";
  }
  return name + range_from(version);
}

} // namespace cuda_pathfinder::core
