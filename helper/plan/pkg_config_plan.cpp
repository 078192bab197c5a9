#include "plan/pkg_config_plan.hpp"

#include "plan/link_inputs.hpp"

namespace cuda_pathfinder::core {

PkgConfigPlan plan_for_pkg_config(const Inventory& inventory, const BuildPlan& plan, GeneratedFiles& generated) {
  PkgConfigPlan merged;
  for (const ComponentPlan& component : plan.components) {
    // The components that link a dependency have all that it needs in their own plans.
    if (!component.resolved->found() || component.resolved->is_dependency) {
      continue;
    }
    add_all_unique(merged.include_path, component.include_path);
    add_all_unique(merged.run_path, component.run_path);
    add_all_unique(merged.forced_inputs,
                   forced_link_inputs(component, inventory.machine.target, LinkStyle::pinned, generated));
    add_all_unique(merged.system_libraries, component.system_libraries);
    for (const Artifact* file : component.resolved->closure.files) {
      if (file->component->is_linked()) {
        move_to_end(merged.libraries, file->file);
      }
    }
  }
  merged.needs_rpath_tag =
      inventory.request.rpath != RpathMode::none && (!merged.run_path.empty() || !merged.forced_inputs.empty());
  return merged;
}

} // namespace cuda_pathfinder::core
