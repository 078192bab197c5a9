#include "select/unused_installs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// A candidate in `places` for a component that was taken from elsewhere, and the artifact that was taken.
std::pair<const Artifact*, const Artifact*>
first_rival(Inventory& inventory, const std::vector<ResolvedComponent>& results, const std::vector<Place>& places) {
  for (const ResolvedComponent& result : results) {
    if (!result.found() || result.wanted.spellings.empty() || result.wanted.component->kind == ComponentKind::driver) {
      continue;
    }
    const Artifact& chosen = result.leader != nullptr ? *result.leader : result.main();
    if (std::any_of(places.begin(), places.end(),
                    [&](const Place& place) { return place.install == chosen.install; })) {
      continue;
    }
    for (const Place& place : places) {
      for (const Artifact* other : inventory.candidates(*chosen.component, chosen.file_kind, place)) {
        const bool foreign = other->binary != nullptr && other->binary->is_foreign_to(inventory.machine.target);
        if (!foreign && !same_file(other->file, chosen.file)) {
          return {other, &chosen};
        }
      }
    }
  }
  return {};
}

} // namespace

void note_overlooked_installs(Inventory& inventory, const std::vector<ResolvedComponent>& results) {
  const SearchHints& hints = inventory.request.hints;
  const Machine& machine = inventory.machine;
  Strings seen;
  for (const auto& [variable, directory] :
       std::vector<std::pair<std::string, std::string>>{{"VIRTUAL_ENV", hints.environments.venv},
                                                        {"CONDA_PREFIX", hints.environments.conda},
                                                        {"CUDA_PATH", machine.path_variable("CUDA_PATH")},
                                                        {"CUDA_HOME", machine.path_variable("CUDA_HOME")}}) {
    if (directory.empty() || machine.cross || has(seen, real_path(directory))) {
      continue;
    }
    seen.push_back(real_path(directory));
    if (const auto [other, chosen] =
            first_rival(inventory, results, inventory.search_order.places_at(SourceKind::not_searched, directory));
        other != nullptr) {
      const Route& route = inventory.search_order.route(*chosen->component);
      std::string how = "set -DCUDAToolkit_ROOT=" + shell_quote(directory);
      how = has(inventory.search_order.sources(), SourceKind::toolkit_root) ? how
                                                                            : "unset CudaPathfinder_SOURCES and " + how;
      how = route.has_own_root ? "unset " + route.root_variable + " and " + how : how;
      inventory.notes.notice(variable + " names " + directory +
                             (other->cuda.known() ? " (CUDA " + other->cuda.text() + ")" : "") + ", but " +
                             std::string(chosen->component->name) + " comes from " + chosen->source.label() +
                             "; to use it, " + how);
    }
  }
}

} // namespace cuda_pathfinder::core
