#include "select/selector.hpp"

#include "catalog/file_names.hpp"
#include "installs/availability.hpp"
#include "messages/note_message.hpp"
#include "messages/search_failures.hpp"
#include "select/cuda_major.hpp"
#include "select/not_found.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Passing over a file of another release is routine. The other rejections may surprise a user who put the file there.
bool is_worth_a_note(const Rejection& rejection) {
  return is_one_of(rejection.code, {"other_platform", "cannot_run", "stub", "unknown_release"});
}

void add_place(std::vector<Place>& places, const Place& place) {
  const auto is_same = [&](const Place& other) { return other.install == place.install; };
  if (!has_any(places, is_same)) {
    places.push_back(place);
  }
}

/// A component and all that it depends on, directly or not: by the catalog, or by the DT_NEEDED entries of the files
/// in the component's own root.
std::vector<const Component*> all_dependencies_in_root(Inventory& inventory, const Component& with_root) {
  std::vector<const Component*> components{&with_root};
  const std::vector<Place>& places = inventory.search_order.places(SourceKind::component_root, with_root);
  for (std::size_t index = 0; index < components.size(); ++index) { // NOLINT(modernize-loop-convert): the list grows
    const Component& component = *components[index];
    for (const Dependency& dependency : component.dependencies) {
      add_unique(components, &dependency.component());
    }
    if (component.kind != ComponentKind::library) {
      continue;
    }
    for (const Place& place : places) {
      for (const Artifact* library :
           inventory.candidates(component, FileKind::library, {place.source, place.install})) {
        for (const std::string& name : library->binary->needed) {
          const Component* needed = library_with_file_name(name, inventory.machine.target);
          if (needed != nullptr && needed->kind != ComponentKind::driver) {
            add_unique(components, needed);
          }
        }
      }
    }
  }
  return components;
}

std::vector<const Component*> required_dependencies(const Component& component) {
  std::vector<const Component*> components;
  for (const Dependency& dependency : component.dependencies) {
    if (!dependency.optional) {
      components.push_back(&dependency.component());
    }
  }
  return components;
}

} // namespace

Selector::Selector(Inventory& inventory, const Selection& earlier, std::vector<Place> preferred)
    : inventory_(inventory), earlier_(earlier), preferred_(std::move(preferred)),
      cuda_choice_(choose_cuda_major(inventory, earlier.cuda)) {
  for (const SelectedFile& file : earlier.files) {
    const Component* component = find_component(file.component);
    if (component != nullptr && is_file(file.path)) {
      Install& install = inventory.installs.with_roots(file.install_roots);
      selected_[{component->position, component->file_kind()}].artifact =
          &inventory.examine(*component, component->file_kind(), file.path, file.source, &install);
    }
  }
}

std::optional<Rejection> Selector::check(const Artifact& candidate) {
  const auto runtime = selected_.find({component_named("cudart").position, FileKind::library});
  return check_candidate(inventory_, candidate, cuda(),
                         runtime == selected_.end() ? nullptr : runtime->second.artifact);
}

// Whether this call or an earlier one asks for the component, and its root has it.
bool Selector::is_requested_from_root(const Component& component) {
  const auto is_for_component = [&](const RequestedComponent& each) {
    return each.component == &component && !each.headers_only;
  };
  if (!has(earlier_.requested, std::string(component.name)) &&
      !has_any(inventory_.request.components, is_for_component)) {
    return false;
  }
  return has_any(inventory_.search_order.places(SourceKind::component_root, component), [&](const Place& place) {
    return !inventory_.candidates(component, component.file_kind(), place).empty();
  });
}

// A component's root also supplies the rest of its package, and the component's dependencies. A root may be exported
// in the environment for another project, so one that nobody asks for supplies only what its library cannot do without.
bool Selector::root_supplies(const Component& with_root, const Component& component) {
  if (with_root.package == component.package) {
    return true;
  }
  // CUDAToolkit_ROOT is the only place for a toolkit component, whatever depends on that component.
  if (inventory_.search_order.route(component).ends_at_root()) {
    return false;
  }
  const auto [entry, is_new] = dependencies_by_root_.try_emplace(&with_root);
  if (is_new) {
    if (is_requested_from_root(with_root)) {
      entry->second = all_dependencies_in_root(inventory_, with_root);
    } else if (with_root.is_linked()) {
      entry->second = required_dependencies(with_root);
    }
  }
  return has(entry->second, &component);
}

std::vector<Place> Selector::places_before_search_order(const Component& component, FileKind file_kind) {
  SearchOrder& search_order = inventory_.search_order;
  const Route& route = search_order.route(component);
  std::vector<Place> places;
  if (route.has_own_root) {
    return places;
  }
  // An earlier call may have taken this header from an install that this call's inputs do not lead to.
  for (const SelectedFile& header : earlier_.headers) {
    if (file_kind == FileKind::header && header.component == component.name) {
      add_place(places, {header.source, &inventory_.installs.with_roots(header.install_roots)});
    }
  }
  for (const Component* with_root : search_order.components_with_root()) {
    if (root_supplies(*with_root, component)) {
      for (const Place& place : search_order.places(SourceKind::component_root, *with_root)) {
        add_place(places, {place.source, place.install});
      }
    }
  }
  if (route.ends_at_root()) {
    return places;
  }

  for (const Place& place : preferred_) {
    add_place(places, place);
  }
  // The toolkit's other files should match its libraries, so look where those were found.
  const bool follows_libraries = file_kind != FileKind::library || component.kind == ComponentKind::driver;
  if (follows_libraries && component.package->in_toolkit()) {
    for (const auto& entry : selected_) {
      const Artifact* file = entry.second.artifact;
      if (file != nullptr && file->component->kind == ComponentKind::library && file->file_kind == FileKind::library) {
        add_place(places, {file->source, file->install});
      }
    }
  }
  return places;
}

// Under Request::one_install, the install that has been decided on, if any.
std::optional<Place> Selector::the_one_install(const Route& route) {
  if (const Artifact* deciding_file = cuda_choice_.deciding_file; deciding_file != nullptr && !route.has_own_root) {
    return Place{deciding_file->source, deciding_file->install};
  }
  if (!earlier_.files.empty() && !route.ends_at_root()) {
    const SelectedFile& first = earlier_.files.front();
    return Place{first.source, &inventory_.installs.with_roots(first.install_roots)};
  }
  return std::nullopt;
}

// The one install, and then the places that may supply what it lacks.
std::vector<Place> Selector::with_completing_places(const Place& one, const Component& component) {
  SearchOrder& search_order = inventory_.search_order;
  std::vector<Place> places{one};
  // CUDA 12's wheels have no nvcc. The one that the user names, or that of the active conda environment, brings what
  // else they lack.
  const bool is_wheels = one.install != nullptr && one.install->kind().is_site_packages;
  for (const Source source : {SourceKind::cuda_compiler, SourceKind::conda}) {
    const bool may_complete = source == SourceKind::cuda_compiler && component.name == "nvcc";
    if (!may_complete && !is_wheels) {
      continue;
    }
    for (const Place& other : search_order.places(source, component)) {
      if (cuda().has_minor() && other.install->release() == cuda().release() &&
          (may_complete ||
           (!other.install->kind().is_plain_prefix && is_file(under(other.install->root(), "bin/nvcc"))))) {
        add_place(places, other);
      }
    }
  }
  for (const Place& fetched : search_order.places(SourceKind::fetched, component)) {
    add_place(places, fetched);
  }
  return places;
}

void Selector::for_each_place(const Component& component, FileKind file_kind,
                              const std::function<Next(const Place&)>& visit) {
  const Route& route = inventory_.search_order.route(component);
  const std::optional<Place> one = inventory_.request.one_install ? the_one_install(route) : std::nullopt;
  for (const Place& place :
       one ? with_completing_places(*one, component) : places_before_search_order(component, file_kind)) {
    if (visit(place) == Next::stop) {
      return;
    }
  }
  if (one) {
    return;
  }
  for (const Source& source : route.sources) {
    for (const Place& place : inventory_.search_order.places(source, component)) {
      if (visit(place) == Next::stop) {
        return;
      }
    }
  }
}

FileOrFailure Selector::search_again(const Component& component, FileKind file_kind) {
  if (component.kind == ComponentKind::driver && file_kind == FileKind::library) {
    return select_driver(component);
  }
  Notes& notes = inventory_.notes;
  const Artifact* winner = nullptr;
  std::vector<Rejection> rejected;
  for_each_place(component, file_kind, [&](const Place& place) {
    const Artifacts& candidates = inventory_.candidates(component, file_kind, place);
    if (notes.tracing && candidates.empty()) {
      notes.trace.push_back(note::place_has_nothing(component, file_kind, place.source, place.install));
    }
    for (const Artifact* candidate : candidates) {
      const std::optional<Rejection> rejection = check(*candidate);
      const bool wins = winner == nullptr && !rejection;
      if (wins) {
        winner = candidate;
      } else if (winner == nullptr) {
        rejected.push_back(*rejection);
      }
      if (notes.tracing) {
        notes.trace.push_back(note::verdict_on(*candidate, rejection, wins));
      }
    }
    return winner == nullptr || notes.tracing ? Next::go_on : Next::stop;
  });

  // A cross build is bound to come across the build machine's libraries.
  for (const Rejection& rejection : rejected) {
    if (is_worth_a_note(rejection) && !inventory_.machine.cross) {
      notes.mention(note::skipped_file(rejection));
    }
  }
  if (winner == nullptr) {
    return {nullptr, not_found_failure(inventory_, cuda_choice_, component, file_kind, rejected)};
  }
  // Going on to the next place would hide the damage, and use an install that the user did not mean.
  if (winner->defect) {
    return {nullptr, failure::damaged_file(*winner).mended_in(winner->install, {&component, file_kind, winner->cuda})};
  }
  const bool must_match_major =
      component.package->versioning != Versioning::independent && file_kind != FileKind::header;
  if (must_match_major && cuda().known() && !winner->cuda.known()) {
    notes.warn(note::unknown_major(*winner, cuda()));
  }
  return {winner, std::nullopt};
}

const FileOrFailure& Selector::select(const Component& component, FileKind file_kind) {
  const std::pair key(component.position, file_kind);
  if (const auto known = selected_.find(key); known != selected_.end()) {
    return known->second;
  }
  return selected_.emplace(key, search_again(component, file_kind)).first->second;
}

// The driver is never part of an install. It is whatever the dynamic linker finds.
FileOrFailure Selector::select_driver(const Component& component) {
  std::vector<Rejection> rejected;
  for (const Artifact* driver : inventory_.candidates(component, FileKind::library, {SourceKind::system_search})) {
    if (!driver->defect) {
      return {driver, std::nullopt};
    }
    rejected.push_back({"damaged", "it " + *driver->defect, driver->file, driver});
    inventory_.notes.mention(note::skipped_file(rejected.back()));
  }
  if (const Artifact* stub = find_driver_stub(component)) {
    return {stub, std::nullopt};
  }
  const std::optional<NamePattern> file_name = expected_file_name(component, inventory_.machine.target, {});
  if (!file_name || !is_packaged_for(*component.package, inventory_.machine.target)) {
    return {nullptr, failure::not_shipped(inventory_.machine.target)};
  }
  if (!inventory_.request.made_stubs_directory.empty() && !component.stub_recipe.function_prefix.empty() &&
      !inventory_.machine.target.windows()) {
    const FileOrFailure& header = select(component, FileKind::header);
    return header.failure ? header : FileOrFailure{&inventory_.stub_made_from(*header.artifact), std::nullopt};
  }
  Failure no_driver = failure::no_driver(*file_name, inventory_.machine.target);
  no_driver.rejected = rejected;
  return {nullptr, no_driver};
}

// Without a driver, a program can still be linked: against a stub, or on Windows against an import library.
const Artifact* Selector::find_driver_stub(const Component& component) {
  FileKind file_kind = FileKind::library;
  std::string name = "stubs/" + unversioned_name(component);
  if (inventory_.machine.target.windows()) {
    file_kind = FileKind::static_library;
    name = std::string(component.name) + ".lib";
  }
  const Artifact* stub = nullptr;
  for_each_place(component, FileKind::library, [&](const Place& place) {
    if (place.install == nullptr) {
      return Next::go_on;
    }
    for (const std::string& directory : place.install->directories(*component.package, file_kind)) {
      if (const std::string file = under(directory, name); is_file(file)) {
        const Artifact& candidate = inventory_.examine(component, file_kind, file, place.source, place.install);
        if (!candidate.defect && !check(candidate)) {
          stub = &candidate;
          return Next::stop;
        }
      }
    }
    return Next::go_on;
  });
  return stub;
}

} // namespace cuda_pathfinder::core
