#include "select/unused_installs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// A usable copy of `used` in one of the places, unless `used` itself comes from one of them.
const Artifact* unused_copy_in(Inventory& inventory, const std::vector<Place>& places, const Artifact& used) {
  if (std::any_of(places.begin(), places.end(), [&](const Place& place) { return place.install == used.install; })) {
    return nullptr;
  }
  for (const Place& place : places) {
    for (const Artifact* copy : inventory.candidates(*used.component, used.file_kind, place)) {
      const bool is_foreign = copy->binary != nullptr && copy->binary->is_foreign_to(inventory.machine.target);
      if (!is_foreign && !same_file(copy->file, used.file)) {
        return copy;
      }
    }
  }
  return nullptr;
}

void note_if_unused(Inventory& inventory, const std::vector<ResolvedComponent>& components, const std::string& variable,
                    const std::string& directory) {
  SearchOrder& search_order = inventory.search_order;
  const std::vector<Place> places = search_order.places_at(SourceKind::not_searched, directory);
  for (const ResolvedComponent& resolved : components) {
    if (!resolved.found() || !resolved.requested.is_named_in_this_call() ||
        resolved.component().kind == ComponentKind::driver) {
      continue;
    }
    const Artifact& used = resolved.leading_file != nullptr ? *resolved.leading_file : resolved.main_file();
    if (const Artifact* unused = unused_copy_in(inventory, places, used)) {
      const Route& route = search_order.route(*used.component);
      const std::string root_to_unset = route.has_own_root ? route.root_variable : "";
      const bool must_unset_sources = !has(search_order.sources(), SourceKind::toolkit_root);
      inventory.notes.add(note::UnusedInstall{variable, directory, unused, &used, root_to_unset, must_unset_sources});
      return;
    }
  }
}

} // namespace

void note_unused_installs(Inventory& inventory, const std::vector<ResolvedComponent>& components) {
  const Machine& machine = inventory.machine;
  // In a cross build these variables describe the build machine.
  if (machine.cross) {
    return;
  }
  const Environments& environments = inventory.request.hints.environments;
  const std::vector<std::pair<std::string, std::string>> directory_by_variable = {
      {"VIRTUAL_ENV", environments.venv},
      {"CONDA_PREFIX", environments.conda},
      {"CUDA_PATH", machine.path_variable("CUDA_PATH")},
      {"CUDA_HOME", machine.path_variable("CUDA_HOME")},
  };
  Strings seen;
  for (const auto& [variable, directory] : directory_by_variable) {
    if (directory.empty()) {
      continue;
    }
    if (const std::string real = real_path(directory); !has(seen, real)) {
      seen.push_back(real);
      note_if_unused(inventory, components, variable, directory);
    }
  }
}

} // namespace cuda_pathfinder::core
