#include "select/unused_installs.hpp"

#include "find/python_sites.hpp"
#include "installs/wheels.hpp"
#include "messages/failure_message.hpp"
#include "messages/note_message.hpp"
#include "messages/search_failures.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* nvcc_on_path = "the nvcc on PATH";

/// Another copy of the same release would serve no differently.
bool differs_in_what_matters(const Artifact& copy, const Artifact& used) {
  if (same_file(copy.file, used.file)) {
    return false;
  }
  if (!copy.cuda.agrees_with(used.cuda)) {
    return true;
  }
  if (copy.component->package->versioning == Versioning::cuda_release || !copy.version.has_minor() ||
      !used.version.has_minor()) {
    return !same_release(copy, used);
  }
  return !copy.version.first(3).agrees_with(used.version);
}

/// A usable copy of a component's file in one of the places, unless `used`, which may be null, is as good.
const Artifact* unused_copy_in(Inventory& inventory, const std::vector<Place>& places, const Component& component,
                               FileKind file_kind, const Artifact* used) {
  if (used != nullptr && has_any(places, [&](const Place& place) { return place.install == used->install; })) {
    return nullptr;
  }
  for (const Place& place : places) {
    for (const Artifact* copy : inventory.candidates(component, file_kind, {place.source, place.install})) {
      const bool is_foreign = copy->binary != nullptr && copy->binary->is_foreign_to(inventory.machine.target);
      if (!is_foreign && (used == nullptr || differs_in_what_matters(*copy, *used))) {
        return copy;
      }
    }
  }
  return nullptr;
}

/// The variables that would keep a root from choosing the component's file.
Strings settings_in_the_way(Inventory& inventory, const Component& component, bool needs_own_root) {
  Strings variables;
  if (const Route& route = inventory.search_order.route(component); route.has_own_root && !needs_own_root) {
    variables.push_back(route.root_variable);
  }
  if (!has(inventory.search_order.sources(), needs_own_root ? SourceKind::component_root : SourceKind::toolkit_root)) {
    variables.emplace_back("CudaPathfinder_SOURCES");
  }
  if (inventory.request.hints.exclusions.skips_package_roots && !needs_own_root) {
    variables.emplace_back("CMAKE_FIND_USE_PACKAGE_ROOT_PATH");
  }
  return variables;
}

/// Returns the copy that it has named, if any.
const Artifact* note_if_unused(Inventory& inventory, const Resolution& resolution, const NamedLocation& location,
                               const Artifacts& named_already) {
  SearchOrder& search_order = inventory.search_order;
  const std::vector<Place> places = search_order.places_at(SourceKind::not_searched, location.directory);
  for (const ResolvedComponent& resolved : resolution.components) {
    const Component& component = resolved.component();
    const bool is_for_its_package = location.package == component.package;
    if (!resolved.requested.is_named_in_this_call() || component.kind == ComponentKind::driver ||
        (location.package != nullptr && !is_for_its_package)) {
      continue;
    }
    const Artifact* used = nullptr;
    if (resolved.found()) {
      used = resolved.leading_file != nullptr ? resolved.leading_file : &resolved.main_file();
    } else if (!is_for_its_package || !resolved.failure->is_absence() || !resolved.failure->rejected.empty()) {
      continue;
    }
    if (location.variable == nvcc_on_path && used != nullptr && used->source == SourceKind::component_root) {
      continue;
    }
    const Component& sought = used != nullptr ? *used->component : component;
    const Artifact* unused =
        unused_copy_in(inventory, places, sought, used != nullptr ? used->file_kind : sought.file_kind(), used);
    if (unused == nullptr) {
      continue;
    }
    if (!has_any(named_already, [&](const Artifact* named) { return same_file(named->file, unused->file); })) {
      const bool needs_own_root = is_for_its_package || !sought.package->in_toolkit();
      const ReleaseRange& range = inventory.request.require_cuda;
      const bool is_outvoted = needs_own_root && !unused->cuda.has_same_major_as(resolution.cuda);
      inventory.notes.mention(note::unused_install(
          {location, unused, used, settings_in_the_way(inventory, sought, needs_own_root), is_outvoted,
           !inventory.request.hints.named_compiler.empty(), check_required_range(*unused, range) ? range.text() : ""}));
    }
    return unused;
  }
  return nullptr;
}

/// Every usual way in which the user may have pointed at an install.
std::vector<NamedLocation> locations_pointed_at(Inventory& inventory) {
  const SearchHints& hints = inventory.request.hints;
  std::vector<NamedLocation> locations{{"VIRTUAL_ENV", hints.environments.venv},
                                       {"CONDA_PREFIX", hints.environments.conda}};
  append(locations, hints.named_locations);
  for (const std::string& site : sites_on_python_path(inventory.machine, holds_nvidia_wheels)) {
    locations.push_back({"PYTHONPATH", site});
  }
  // Whoever names a root or a compiler has decided against what is merely on a search path.
  if (!inventory.search_order.route(component_named("cudart")).ends_at_root() && hints.named_compiler.empty()) {
    Strings prefixes = hints.prefix_path;
    if (!hints.exclusions.skips_cmake_environment) {
      append(prefixes, inventory.machine.path_list("CMAKE_PREFIX_PATH"));
    }
    for (const std::string& prefix : prefixes) {
      locations.push_back({"CMAKE_PREFIX_PATH", prefix});
    }
    locations.push_back({nvcc_on_path, inventory.search_order.toolkit_of_nvcc_on_path()});
  }
  return locations;
}

/// Uninstalling a wheel removes the files that it shares with another, such as NCCL's for CUDA 12 and 13.
void warn_about_lost_files(Inventory& inventory, const Artifact& used, const Version& cuda) {
  const Component& component = *used.component;
  const std::vector<Source>& sources = inventory.search_order.route(component).sources;
  const auto wheels = std::find(sources.begin(), sources.end(), SourceKind::site_packages);
  if (std::find(wheels, sources.end(), used.source) == sources.end()) {
    return;
  }
  for (const Place& place : inventory.search_order.places(SourceKind::site_packages, component)) {
    if (place.install == used.install) {
      return;
    }
    const MissingPackage lost{&component, used.file_kind, cuda.first(1)};
    const Artifacts& present = inventory.candidates(component, used.file_kind, place);
    const bool is_there = has_any(present, [&](const Artifact* file) { return file->cuda.has_same_major_as(cuda); });
    if (const std::string owner = is_there ? "" : place.install->recorded_owner(lost); !owner.empty()) {
      inventory.notes.warn(failure_summary_with_fix(
          failure::lost_file(owner, *place.install, used).mended_in(place.install, lost), inventory.machine.target));
    }
  }
}

} // namespace

void note_unused_installs(Inventory& inventory, const Resolution& resolution) {
  // In a cross build these variables describe the build machine.
  if (inventory.machine.cross) {
    return;
  }
  Artifacts named;
  for (const NamedLocation& location : locations_pointed_at(inventory)) {
    if (location.directory.empty()) {
      continue;
    }
    if (const Artifact* unused = note_if_unused(inventory, resolution, location, named)) {
      named.push_back(unused);
    }
  }
  for (const ResolvedComponent& resolved : resolution.found()) {
    if (resolved.leading_file != nullptr && resolved.component().kind != ComponentKind::driver) {
      warn_about_lost_files(inventory, *resolved.leading_file, resolution.cuda);
    }
  }
}

} // namespace cuda_pathfinder::core
