#include "plan/cmake_plan.hpp"

#include "plan/cuda_compiler.hpp"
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
  changes.cuda = selection.cuda;
  changes.loader_may_name_paths = request.rpath == RpathMode::pin && !inventory.machine.cross;

  add_made_stubs(resolution, inventory.machine.target, generated);
  if (call.can_define_targets) {
    add_driver_names(resolution, generated);
    if (call.caller != CMakeCall::Caller::drop_in_end) {
      changes.targets = plan_cmake_targets(inventory, plan, call, toolkit, generated);
    }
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
  changes.selection_file = generated.add("selection.txt", selection.text());

  for (const ComponentPlan& component : plan.components) {
    add_all_unique(changes.run_path, component.run_path);
    if (component.resolved->found()) {
      add_all_unique(changes.loaded_files, component.resolved->loaded_files());
    }
  }
  return changes;
}

Strings made_stub_directories(const Resolution& resolution, const std::optional<ToolkitDirectory>& directory) {
  Strings directories;
  for (const ResolvedComponent& resolved : resolution.components) {
    if (resolved.leading_file != nullptr && resolved.leading_file->made_from_header != nullptr) {
      add_unique(directories, resolved.leading_file->directory());
    }
  }
  if (directory && directory->tree && directory->tree->has_stubs) {
    directories.push_back(directory->stubs_directory);
  }
  return directories;
}

bool sets_up_project(const CMakeCall& call, const Resolution& resolution) {
  if (call.is_for_whole_toolkit()) {
    return true;
  }
  const ResolvedComponent* nvcc = resolution.entry_of("nvcc");
  return call.can_define_targets && !call.has_drop_in && nvcc != nullptr && nvcc->requested.is_named_in_this_call();
}

} // namespace

CMakePlan plan_for_cmake(Inventory& inventory, const Resolution& resolution, const BuildPlan& plan,
                         const CMakeCall& call, bool may_make_tree, GeneratedFiles& generated) {
  using Caller = CMakeCall::Caller;
  CMakePlan result;
  if (call.caller == Caller::missing_targets) {
    return result;
  }
  if (call.requires_loader && !call.has_cxx) {
    result.call_failure = Failure(failure::LoaderNeedsCxx{});
  }
  const bool lacks_toolkit = call.is_for_whole_toolkit() && !resolution.has_all_required();
  if (call.caller != Caller::find_module && !lacks_toolkit) {
    result.directory = plan_toolkit_directory(inventory, resolution, may_make_tree ? generated.work_directory : "");
  }
  if (call.is_for_whole_toolkit()) {
    result.compiler_failure = check_cuda_compiler(inventory, resolution);
  }
  if (!result.compiler_failure && sets_up_project(call, resolution)) {
    result.compiler_failure = check_compiler_has_runtime(inventory, resolution, result.directory);
  }
  if (call.caller == Caller::drop_in) {
    result.toolkit = describe_cuda_toolkit(plan, call, result.directory);
    if (result.toolkit && !call.version.accepts(result.toolkit->version)) {
      result.call_failure =
          Failure(failure::UnsuitableToolkitVersion{call.version, result.toolkit->version, result.toolkit->location});
    }
  }
  if (call.caller != Caller::drop_in_start && call.is_for_whole_toolkit() && (result.call_failure || lacks_toolkit)) {
    return result;
  }
  if (sets_up_project(call, resolution)) {
    result.project_toolkit = plan_project_toolkit(inventory, call, result.directory);
  }
  result.made_stub_directories = made_stub_directories(resolution, result.directory);
  if (call.caller == Caller::drop_in_start) {
    return result;
  }
  result.wheel = plan_wheel(resolution);
  result.changes = plan_project_changes(inventory, resolution, plan, call, result.toolkit, generated);
  return result;
}

} // namespace cuda_pathfinder::core
