#include "select/toolkit_additions.hpp"

#include "messages/note_message.hpp"
#include "select/resolve.hpp"

namespace cuda_pathfinder::core {
namespace {

bool belongs_in_toolkit(const Component& component, const Request& request) {
  const Package& package = *component.package;
  if (!request.one_install) {
    return is_one_of(component.name, {"cudart", "cudart_static", "cudadevrt", "cuda", "nvcc_headers"});
  }
  // In the tree, CUTLASS could hide the copy that a project brings.
  return package.in_toolkit() || (!package.is_often_vendored && !is_named_elsewhere(package, request));
}

/// A compiler may be installed without a runtime, and then takes that of its release from wherever it is.
bool goes_with(const Artifact& file, const Artifact& lead, const Request& request) {
  const bool is_of_compiler = file.source == SourceKind::cuda_compiler || file.source == SourceKind::conda;
  return file.install == lead.install || file.source == SourceKind::fetched ||
         file.component->kind == ComponentKind::driver ||
         (same_release(file, lead) && (!request.one_install || is_of_compiler));
}

} // namespace

bool is_named_elsewhere(const Package& package, const Request& request) {
  return !package.in_toolkit() && has_any(request.hints.named_locations, [&](const NamedLocation& location) {
    return location.package == &package && !ends_with(location.variable, "_LIBRARY") &&
           !ends_with(location.variable, "_INCLUDE_DIR");
  });
}

std::vector<ResolvedComponent> select_toolkit_additions(Inventory& inventory, const Resolution& resolution) {
  const Request& request = inventory.request;
  const Artifact* lead = resolution.file_of(request.one_install ? "cudart" : "nvcc");
  if (lead == nullptr) {
    return {};
  }
  // Nobody asked for these components, so what is wrong with them is not reported. But a project may search for a
  // product, and would then take another copy.
  Notes notes_to_keep = inventory.notes;
  const Selection selection = selection_of(resolution, request);
  Selector selector(inventory, selection, {Place{lead->source, lead->install}});
  DependencyResolver dependencies(selector);

  std::vector<ResolvedComponent> additions;
  for (const Component& component : catalog()) {
    if (belongs_in_toolkit(component, request) && resolution.entry_of(component.name) == nullptr) {
      ResolvedComponent resolved = resolve_component(selector, dependencies, {&component});
      if (resolved.found() && goes_with(resolved.main_file(), *lead, request)) {
        additions.push_back(std::move(resolved));
      } else if (!resolved.found() && resolved.leading_file != nullptr && component.package->is_added_to_toolkits) {
        notes_to_keep.mention(note::left_out_of_tree(component, *resolved.failure, inventory.machine.target));
      }
    }
  }
  inventory.notes = notes_to_keep;
  return additions;
}

} // namespace cuda_pathfinder::core
