#include "pin/build_plan.hpp"

#include "pin/pinning.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings system_libraries_of(const ResolvedComponent& resolved, const Platform& target) {
  if (resolved.requested.headers_only) {
    return {};
  }
  std::vector<const Component*> components{&resolved.component()};
  for (const Artifact* file : resolved.closure.files) {
    components.push_back(file->component);
  }
  Strings libraries;
  for (const Component* component : components) {
    const Names& names = target.windows() ? component->windows_system_libraries : component->linux_system_libraries;
    add_all_unique(libraries, Strings(names.begin(), names.end()));
  }
  return libraries;
}

} // namespace

BuildPlan plan_build(Inventory& inventory, const Resolution& resolution) {
  BuildPlan plan;
  for (const ResolvedComponent& resolved : resolution.components) {
    ComponentPlan& component = plan.components.emplace_back();
    component.resolved = &resolved;
    if (resolved.found()) {
      component.include_path = resolution.include_order.with_predecessors(resolved.headers.directories());
      component.system_libraries = system_libraries_of(resolved, inventory.machine.target);
    }
  }
  // Windows has no run path. There, cuda_pathfinder_deploy copies the DLLs instead.
  if (inventory.machine.target.windows()) {
    return plan;
  }
  if (inventory.request.rpath != RpathMode::none) {
    pin_libraries(inventory, plan);
  } else {
    plan_without_pinning(inventory, plan);
  }
  return plan;
}

} // namespace cuda_pathfinder::core
