#include "select/host_python.hpp"

#include "find/python_sites.hpp"
#include "messages/search_failures.hpp"

namespace cuda_pathfinder::core {

Artifacts copies_of_python(Inventory& inventory, const Component& library) {
  std::vector<Place> places = inventory.search_order.places(SourceKind::site_packages, library);
  const SearchHints& hints = inventory.request.hints;
  // An active conda environment is the Python's own only if nothing names another Python.
  if (!conda_environment_of(hints.python).empty() || (hints.python.empty() && hints.environments.venv.empty())) {
    const std::vector<Place>& conda = inventory.search_order.places(SourceKind::conda, library);
    places.insert(places.end(), conda.begin(), conda.begin() + (conda.empty() ? 0 : 1));
  }
  Artifacts copies;
  for (const Place& place : places) {
    for (const Artifact* copy : inventory.candidates(library, FileKind::library, place)) {
      if (!copy->is_stub && !copy->defect && !copy->binary->is_foreign_to(inventory.machine.target)) {
        copies.push_back(copy);
      }
    }
  }
  return copies;
}

std::optional<Failure> check_against_python(Inventory& inventory, const Artifact& library, bool only_major) {
  if (library.component->kind != ComponentKind::library || library.file_kind != FileKind::library) {
    return std::nullopt;
  }
  Artifacts copies = copies_of_python(inventory, *library.component);
  if (copies.empty()) {
    copies = copies_of_python(inventory, component_named("cudart"));
  }
  const Version wanted = only_major ? library.cuda.first(1) : library.cuda;
  const auto suits = [&](const Artifact* copy) { return copy->cuda.agrees_with(wanted); };
  if (copies.empty() || has_any(copies, suits)) {
    return std::nullopt;
  }
  return failure::python_has_other_release(library, *copies.front(), only_major);
}

std::optional<Failure> check_host_python(Inventory& inventory, const Resolution& resolution, bool loader_follows_host) {
  for (const ResolvedComponent& resolved : resolution.components) {
    if (inventory.machine.cross || !resolved.found() || (resolved.requested.headers_only && loader_follows_host)) {
      continue;
    }
    if (std::optional<Failure> failure = check_against_python(inventory, resolved.main_file(), /*only_major=*/false)) {
      return failure;
    }
  }
  return std::nullopt;
}

Strings directories_of_python(Inventory& inventory, const Resolution& resolution) {
  Strings directories;
  for (const ResolvedComponent& resolved : resolution.components) {
    if (!resolved.found() || resolved.component().kind != ComponentKind::library) {
      continue;
    }
    for (const Artifact* copy : copies_of_python(inventory, resolved.component())) {
      if (copy->cuda.has_same_major_as(resolution.cuda)) {
        add_unique(directories, copy->directory());
      }
    }
  }
  return directories;
}

} // namespace cuda_pathfinder::core
