#include "loader/run_time_search.hpp"

#include "catalog/file_names.hpp"
#include "find/environments.hpp"
#include "platform/process.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The directories around this module that have NVIDIA's wheels. An extension module may be installed outside its
/// interpreter's own site-packages, as with `pip install --target`.
Strings sites_around_own_module() {
  Strings sites;
  for (const std::string& directory : directory_and_ancestors(parent_of(own_module()))) {
    if (is_directory(under(directory, "nvidia")) &&
        !list_matching(directory, {"nvidia", Placeholder::any_text, ".dist-info"}).empty()) {
      sites.push_back(directory);
    }
  }
  return sites;
}

/// Whether the user chose this install for the build, and did not merely have it active.
bool was_named_by_user(const SelectedFile& file) {
  return file.source == SourceKind::component_root || file.source == SourceKind::toolkit_root ||
         file.source == SourceKind::cuda_compiler;
}

} // namespace

RunTimeSearch::RunTimeSearch(Machine machine, const RequestedComponent& requested, const Version& process_cuda,
                             bool tracing)
    : machine_(std::move(machine)) {
  notes_.tracing = tracing;
  request_.components = {requested};
  SearchHints& hints = request_.hints;
  hints.python = running_python(machine_);
  hints.environments = follow_active_environments(machine_, {}, hints.python, notes_);
  if (!hints.python.empty()) {
    hints.extra_sites = sites_around_own_module();
  }
  inventory_.emplace(machine_, request_, notes_);

  const Selection built = Selection::parse(build_selection).value_or(Selection());
  in_process_.cuda = built.cuda.known() ? built.cuda : process_cuda;
  std::vector<const Component*> visited;
  adopt_loaded_libraries(*requested.component, visited);
  selector_.emplace(*inventory_, in_process_, preferred_places(built));
  dependencies_.emplace(*selector_);
}

const DependencyClosure& RunTimeSearch::select_files() {
  return dependencies_->select_with_dependencies(*request_.components.front().component);
}

ResolvedComponent RunTimeSearch::select_with_headers() {
  return resolve_component(*selector_, *dependencies_, request_.components.front());
}

void RunTimeSearch::adopt_loaded_copy(const Component& component) {
  for (const std::string& file : loaded_copies(component)) {
    const Artifact& library = inventory_->examine(component, FileKind::library, file, SourceKind::already_loaded);
    if (library.cuda.has_same_major_as(in_process_.cuda)) {
      if (!in_process_.cuda.known()) {
        in_process_.cuda = library.cuda;
      }
      in_process_.files.push_back({std::string(component.name), library.source, file, library.install->roots()});
      return;
    }
    notes_.add(note::OtherMajorIsLoaded{&library, in_process_.cuda});
    // Two majors can be loaded side by side only if their SONAMEs differ. Windows tells DLLs apart by their paths.
    if (!machine_.target.windows() && !major_in_file_name(component, library.soname()).known()) {
      conflicting_library_ = &library;
    }
  }
}

void RunTimeSearch::adopt_loaded_libraries(const Component& component, std::vector<const Component*>& visited) {
  if (has(visited, &component)) {
    return;
  }
  visited.push_back(&component);
  if (component.is_shared_library()) {
    adopt_loaded_copy(component);
  }
  for (const Dependency& dependency : component.dependencies) {
    adopt_loaded_libraries(dependency.component(), visited);
  }
}

const Artifact* RunTimeSearch::conflicting_library(const DependencyClosure& closure) {
  for (const Companion& companion : closure.companions) {
    const std::string name = name_of(companion.file);
    const Component* component = library_with_file_name(name, machine_.target);
    if (component == nullptr) {
      continue;
    }
    for (const std::string& file : loaded_copies(*component)) {
      const Artifact& loaded = inventory_->examine(*component, FileKind::library, file, SourceKind::already_loaded);
      if (loaded.soname() == name && !loaded.cuda.has_same_major_as(cuda())) {
        return &loaded;
      }
    }
  }
  return conflicting_library_;
}

// The very files first, and then their installs, for the components that the build did not ask for.
std::vector<Place> RunTimeSearch::places_of(const std::vector<SelectedFile>& files) {
  std::vector<Place> places;
  std::vector<Place> installs;
  for (const SelectedFile& file : files) {
    if (!is_file(file.path)) {
      continue;
    }
    Install* install = &inventory_->installs.with_roots(file.install_roots);
    places.push_back({file.source, install, "", file.path});
    // One component's root says nothing about where the others should come from.
    if (file.source != SourceKind::component_root) {
      installs.push_back({file.source, install});
    }
  }
  append(places, installs);
  return places;
}

// What the user named for the build comes first, except inside Python, where the interpreter's wheels must win. The
// rest of the build's selection gives way to an environment that is active now.
std::vector<Place> RunTimeSearch::preferred_places(const Selection& built) {
  const SearchHints& hints = request_.hints;
  std::vector<SelectedFile> before_environment;
  std::vector<SelectedFile> after_environment;
  for (const SelectedFile& file : built.files) {
    if (was_named_by_user(file) && hints.python.empty()) {
      before_environment.push_back(file);
    } else {
      after_environment.push_back(file);
    }
  }
  std::vector<Place> places = places_of(before_environment);
  if (!hints.python.empty() || !hints.environments.empty()) {
    const Component& component = *request_.components.front().component;
    append(places, inventory_->search_order.places(SourceKind::site_packages, component));
    append(places, inventory_->search_order.places(SourceKind::conda, component));
  }
  append(places, places_of(after_environment));
  return places;
}

} // namespace cuda_pathfinder::core
