#include "plan/cmake_plan.hpp"

#include "plan/driver_stub.hpp"
#include "plan/link_inputs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The rule "an upgraded package makes CMake run again". Unpacking a package may leave its files with old times, so
/// their directories and the package's record are watched too.
Strings files_to_watch(const Resolution& resolution) {
  Artifacts files;
  for (const ResolvedComponent& resolved : resolution.components) {
    if (resolved.found()) {
      add_all_unique(files, resolved.closure.files);
      add_unique(files, &resolved.main_file());
      add_all_unique(files, resolved.headers.required);
    }
  }
  Strings paths;
  for (const Artifact* file : files) {
    for (const std::string& path : {file->file, file->record_file, parent_of(file->file)}) {
      if (!path.empty() && !has(paths, path) && file_type(path) != FileType::missing) {
        paths.push_back(path);
      }
    }
  }
  return paths;
}

void add_used_files(Selection& selection, const ResolvedComponent& resolved) {
  const std::string user = resolved.name();
  for (const Artifact* header : resolved.headers.required) {
    selection.used_headers.push_back({user, std::string(header->component->name), header->file});
  }
  for (const Artifact* file : resolved.closure.files) {
    if (file->component->is_linked() && file->component->kind != ComponentKind::driver) {
      selection.used_libraries.push_back({user, std::string(file->component->name), file->file});
    }
  }
  for (const Companion& companion : resolved.closure.companions) {
    selection.used_libraries.push_back({user, "", companion.file});
  }
}

void add_link_pin(Selection& selection, const ComponentPlan& component, const Inventory& inventory,
                  GeneratedFiles& generated) {
  const RpathMode mode = inventory.request.rpath;
  const Platform& target = inventory.machine.target;
  if (mode == RpathMode::none || target.windows() || component.resolved->loaded_files().empty()) {
    return;
  }
  LinkPin& pin = selection.link_pins.emplace_back();
  pin.component = component.resolved->name();
  if (mode == RpathMode::pin) {
    pin.run_path = component.run_path;
    pin.forced_inputs = forced_link_inputs(component, target, LinkStyle::pinned, generated);
  }
}

ProjectChanges plan_project_changes(const Inventory& inventory, const Resolution& resolution, const BuildPlan& plan,
                                    const CMakeCall& call, const std::optional<CudaToolkit>& toolkit,
                                    GeneratedFiles& generated) {
  const Request& request = inventory.request;
  ProjectChanges changes;
  Selection selection = selection_of(resolution, request);
  changes.portable_loader_selection.cuda = selection.cuda;
  const bool may_name_paths = request.rpath == RpathMode::pin && !inventory.machine.cross;
  changes.loader_selection = may_name_paths ? selection : changes.portable_loader_selection;

  if (call.can_define_targets) {
    changes.targets = plan_cmake_targets(inventory, plan, call, toolkit, generated);
    changes.files_to_watch = files_to_watch(resolution);
    changes.defines_loader = call.caller == CMakeCall::Caller::package && call.has_cxx;
  }
  for (const ComponentPlan& component : plan.components) {
    if (component.resolved->found() && call.can_define_targets) {
      add_used_files(selection, *component.resolved);
      add_link_pin(selection, component, inventory, generated);
    }
  }
  selection.targets = request.earlier.targets;
  for (const CMakeTarget& target : changes.targets.to_define) {
    selection.targets.push_back({target.name, target.component});
  }
  for (const SelectedTarget& target : selection.targets) {
    changes.all_target_names.push_back(target.name);
  }
  add_made_stubs(resolution, inventory.machine.target, generated);
  add_driver_names(resolution, generated);
  changes.selection_file = generated.add("selection.txt", selection.text());

  for (const ComponentPlan& component : plan.components) {
    add_all_unique(changes.run_path, component.run_path);
    if (component.resolved->found()) {
      add_all_unique(changes.loaded_files, component.resolved->loaded_files());
    }
  }
  return changes;
}

} // namespace

CMakePlan plan_for_cmake(const Inventory& inventory, const Resolution& resolution, const BuildPlan& plan,
                         const CMakeCall& call, GeneratedFiles& generated) {
  CMakePlan result;
  if (call.requires_loader && !call.has_cxx) {
    result.call_failure = Failure(failure::LoaderNeedsCxx{});
  }
  if (call.caller == CMakeCall::Caller::drop_in) {
    result.toolkit = describe_cuda_toolkit(plan, inventory.machine);
    if (result.toolkit && !call.version.accepts(result.toolkit->version)) {
      result.call_failure =
          Failure(failure::UnsuitableToolkitVersion{call.version, result.toolkit->version, result.toolkit->root});
    }
    if (result.call_failure || !resolution.has_all_required()) {
      return result;
    }
  }
  result.wheel = plan_wheel(resolution);
  result.changes = plan_project_changes(inventory, resolution, plan, call, result.toolkit, generated);
  return result;
}

} // namespace cuda_pathfinder::core
