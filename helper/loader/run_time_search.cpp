#include "loader/run_time_search.hpp"

#include "find/environments.hpp"
#include "platform/process.hpp"

namespace cuda_pathfinder::core {

RunTimeSearch::RunTimeSearch(Machine machine, const RequestedComponent& wanted, const Version& cuda, bool tracing)
    : machine_(std::move(machine)) {
  notes_.tracing = tracing;
  request_.components = {wanted};
  SearchHints& hints = request_.hints;
  hints.environments = follow_active_environments(machine_, {}, "", notes_);
  hints.python = running_python(machine_);
  // An extension module may lie outside the interpreter's own sites, as after `pip install --target`.
  for (std::string directory = hints.python.empty() ? "" : parent_of(own_module()); directory != parent_of(directory);
       directory = parent_of(directory)) {
    if (is_directory(under(directory, "nvidia")) &&
        !list_matching(directory, {"nvidia", Placeholder::any_text, ".dist-info"}).empty()) {
      hints.extra_sites.push_back(directory);
    }
  }
  inventory_.emplace(machine_, request_, notes_);
  const Selection built = Selection::parse(build_selection).value_or(Selection());
  settled_.cuda = built.cuda.known() ? built.cuda : cuda;
  std::vector<const Component*> seen;
  take_loaded(*wanted.component, seen);
  selector_.emplace(*inventory_, settled_, preferred_places(built));
  linker_.emplace(*selector_);
}

void RunTimeSearch::take_loaded(const Component& component, std::vector<const Component*>& seen) {
  if (has(seen, &component)) {
    return;
  }
  seen.push_back(&component);
  const bool shared = component.kind == ComponentKind::library || component.kind == ComponentKind::driver;
  for (const std::string& file : shared ? loaded_copies(component) : Strings()) {
    const Artifact& artifact = inventory_->examine(component, FileKind::library, file, SourceKind::already_loaded);
    if (artifact.cuda.first(1).agrees_with(settled_.cuda)) {
      settled_.cuda = settled_.cuda.known() ? settled_.cuda : artifact.cuda;
      settled_.files.push_back({std::string(component.name), artifact.source, file, artifact.install->roots()});
      break;
    }
    notes_.add(note::OtherMajorIsLoaded{&artifact, settled_.cuda});
    if (!machine_.target.windows() && !major_in_file_name(component, artifact.soname()).known()) {
      blocker_ = &artifact;
    }
  }
  for (const Dependency& need : component.dependencies) {
    take_loaded(component_named(need.name), seen);
  }
}

const Artifact* RunTimeSearch::blocker(const DependencyClosure& linkage) {
  for (const Companion& companion : linkage.companions) {
    const Component* component = library_with_file_name(name_of(companion.file), machine_.target);
    for (const std::string& file : component != nullptr ? loaded_copies(*component) : Strings()) {
      const Artifact& artifact = inventory_->examine(*component, FileKind::library, file, SourceKind::already_loaded);
      if (artifact.soname() == name_of(companion.file) && !artifact.cuda.first(1).agrees_with(selector_->cuda())) {
        return &artifact;
      }
    }
  }
  return blocker_;
}

// The build's choice keeps its rank where the user named it. Otherwise it gives way to an environment that is active
// now, and comes before whatever the machine happens to have.
std::vector<Place> RunTimeSearch::preferred_places(const Selection& built) {
  const SearchHints& hints = request_.hints;
  std::vector<Place> places;
  const auto add_built = [&](bool named) {
    std::vector<Place> installs;
    for (const SelectedFile& file : built.files) {
      const bool by_name = file.source == SourceKind::component_root || file.source == SourceKind::toolkit_root ||
                           file.source == SourceKind::cuda_compiler;
      if ((by_name && hints.python.empty()) == named && is_file(file.path)) {
        Install* install = &inventory_->installs.with_roots(file.install_roots);
        places.push_back({file.source, install, "", file.path});
        if (file.source != SourceKind::component_root) {
          installs.push_back({file.source, install});
        }
      }
    }
    places.insert(places.end(), installs.begin(), installs.end());
  };
  add_built(true);
  if (!hints.python.empty() || !hints.environments.venv.empty() || !hints.environments.conda.empty()) {
    for (const SourceKind label : {SourceKind::site_packages, SourceKind::conda}) {
      const std::vector<Place>& active = inventory_->search_order.places(label, catalog().front());
      places.insert(places.end(), active.begin(), active.end());
    }
  }
  add_built(false);
  return places;
}

} // namespace cuda_pathfinder::core
