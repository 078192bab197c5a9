#include "cmake_package/cmake_targets.hpp"

#include "pin/cmake_run_path.hpp"

namespace cuda_pathfinder::core {
namespace {

using TargetType = CMakeTarget::Type;

std::string in_double_quotes(const std::string& text) { return "\"" + replace_all(text, "\"", "\\\"") + "\""; }

TargetType target_type_of(const ComponentPlan& component, const Platform& platform) {
  const ResolvedComponent& resolved = *component.resolved;
  const ComponentKind kind = resolved.component().kind;
  if (resolved.requested.headers_only || resolved.leading_file == nullptr || kind == ComponentKind::bitcode) {
    return TargetType::interface_library;
  }
  if (kind == ComponentKind::tool) {
    return TargetType::executable;
  }
  // CMake adds no run path for what it takes to be static.
  const bool must_seem_static = !platform.windows() && must_not_add_run_path(component, *resolved.leading_file);
  if (resolved.leading_file->file_kind != FileKind::library || must_seem_static) {
    return TargetType::static_library;
  }
  return TargetType::shared_library;
}

// An upgraded header can be older on disk than the objects that were compiled with the one it replaced.
std::string stamp_definition_of(const ResolvedComponent& resolved) {
  if (resolved.headers.required.empty()) {
    return {};
  }
  std::string versions;
  for (const Artifact* header : resolved.headers.required) {
    versions += header->reported_version().text() + " " + std::to_string(Bytes::of_file(header->file).size()) + " ";
  }
  return "CUDA_PATHFINDER_" + upper(resolved.name()) + "_STAMP=0x" + digest(versions + resolved.version()).substr(8);
}

/// A target with the headers of `full`, and nothing to link.
CMakeTarget headers_target(const std::string& name, const CMakeTarget& full) {
  CMakeTarget target;
  target.name = name;
  target.component = full.component;
  target.include_directories = full.include_directories;
  target.stamp_definition = full.stamp_definition;
  return target;
}

CMakeTarget renamed(const std::string& name, CMakeTarget target) {
  target.name = name;
  return target;
}

class CMakeTargetPlanner {
public:
  CMakeTargetPlanner(const Inventory& inventory, const Selection& selection, const TargetNames& names,
                     GeneratedFiles& generated)
      : request_(inventory.request), platform_(inventory.machine.target), selection_(selection), names_(names),
        generated_(generated) {}

  CMakeTargets run(const BuildPlan& plan) {
    const CudaToolkit* toolkit = names_.toolkit;
    for (const ComponentPlan& component : plan.components) {
      const ResolvedComponent& resolved = *component.resolved;
      if (!resolved.found() || resolved.lacks_headers) {
        continue;
      }
      const CMakeTarget target = target_for(component);
      update_earlier_targets(target);
      if (toolkit != nullptr) {
        define_toolkit_target(component, target, *toolkit);
      } else {
        define_own_targets(resolved, target);
      }
    }
    if (toolkit != nullptr) {
      define_whole_toolkit_target(*toolkit);
    }
    return targets_;
  }

private:
  Strings pin_arguments(const Link& link, LinkStyle style) {
    const LinkPlan plan = plan_link(link, selection_, style);
    Strings groups(plan.needs_rpath_tag ? 1 : 0, rpath_tag_argument);
    for (Strings group : plan.argument_groups) {
      std::transform(group.begin(), group.end(), group.begin(), in_double_quotes);
      groups.push_back(join(group, " "));
    }
    // Some versions of CMake escape `$` in a link option twice. The compiler reads a response file as it is.
    if (const std::string all = join(groups, "\n") + "\n"; contains(all, "$")) {
      return {in_double_quotes("@" + generated_.add("anchors/" + digest(all) + ".txt", all))};
    }
    return groups;
  }

  /// The file to give the linker for a library. MinGW's linkers take a DLL itself, and Microsoft's does not.
  std::string file_to_link(const Artifact& library) {
    if (!names_.needs_import_libraries || library.file_kind != FileKind::library) {
      return library.file;
    }
    const auto [entry, is_new] = import_library_by_dll_.try_emplace(library.file);
    if (is_new) {
      const ImportLibrary import_library = import_library_for(library, platform_, generated_);
      entry->second = import_library.file;
      if (!import_library.definitions.empty()) {
        targets_.import_libraries_to_make.push_back(import_library);
      }
    }
    return entry->second;
  }

  /// Empty if the component needs none.
  std::string link_directory_for(const ComponentPlan& component) {
    if (request_.rpath == RpathMode::none || platform_.windows() ||
        cmake_run_path_suffices(component, request_.build)) {
      return {};
    }
    generated_.run_path.path = under(generated_.work_directory, "run");
    for (const std::string& file : component.resolved->loaded_files()) {
      generated_.run_path.target_by_name[name_of(file)] = file;
    }
    return generated_.run_path.path;
  }

  void add_pinning(CMakeTarget& target, const ComponentPlan& component) {
    for (const LinkStyle style : {LinkStyle::pinned, LinkStyle::movable, LinkStyle::wheel}) {
      target.pin_arguments[style] = pin_arguments({{target.component}}, style);
    }
    target.pin_directory = link_directory_for(component);
    target.default_style = effective_style(LinkStyle::pinned, selection_);
  }

  /// Everything about a component's target but its name.
  CMakeTarget target_for(const ComponentPlan& component) {
    const ResolvedComponent& resolved = *component.resolved;
    CMakeTarget target;
    target.component = resolved.name();
    target.type = target_type_of(component, platform_);
    if (target.type != TargetType::interface_library) {
      target.location = resolved.leading_file->file;
    }
    if (target.type == TargetType::shared_library) {
      target.soname = resolved.leading_file->soname();
      if (platform_.windows()) {
        target.import_library = file_to_link(*resolved.leading_file);
      } else {
        target.location = imported_location_of(*resolved.leading_file);
      }
    }
    target.include_directories = component.include_path;
    target.stamp_definition = stamp_definition_of(resolved);
    for (const Artifact* file : resolved.closure.files) {
      // On Linux, those that must not add a run path are among the pin arguments.
      if (file != resolved.leading_file && (platform_.windows() || !must_not_add_run_path(component, *file))) {
        target.link_libraries.push_back(file_to_link(*file));
      }
    }
    // CMake would take a bare `m` or `util` for the project's own target of that name.
    for (const std::string& name : component.system_libraries) {
      add_unique(target.link_libraries, platform_.windows() ? name : "-l" + name);
    }
    add_pinning(target, component);
    return target;
  }

  void update_earlier_targets(const CMakeTarget& target) {
    for (const SelectedTarget& earlier : request_.earlier.targets) {
      if (earlier.component == target.component) {
        targets_.to_update.push_back(renamed(earlier.name, target));
      }
    }
  }

  void define(CMakeTarget target) {
    const auto has_name = [&](const auto& other) { return other.name == target.name; };
    if (!has_any(request_.earlier.targets, has_name) && !has_any(targets_.to_define, has_name)) {
      targets_.to_define.push_back(std::move(target));
    }
  }

  void define_own_targets(const ResolvedComponent& resolved, const CMakeTarget& target) {
    define(renamed("CudaPathfinder::" + target.component, target));
    // Other spellings are targets of their own, because try_compile does not see an alias.
    for (const std::string& spelling : resolved.requested.spellings) {
      define(renamed("CudaPathfinder::" + spelling, target));
    }
    if (!resolved.headers.required.empty() && !ends_with(target.component, "_headers")) {
      define(headers_target("CudaPathfinder::" + target.component + "_headers", target));
    }
    if (!names_.module.empty() && resolved.requested.is_named_in_this_call() &&
        names_.module_version.accepts(resolved.main_file().reported_version())) {
      define(renamed(names_.module + "::" + target.component, target));
    }
  }

  void define_toolkit_target(const ComponentPlan& component, CMakeTarget target, const CudaToolkit& toolkit) {
    const ResolvedComponent& resolved = *component.resolved;
    if (resolved.requested.headers_only || resolved.component().cuda_toolkit_target.empty()) {
      return;
    }
    target.name = "CUDA::" + std::string(resolved.component().cuda_toolkit_target);
    // In a toolkit every target has every header, but CUDA 12's wheels have a directory for each library.
    target.include_directories = toolkit.include_directories;
    add_all_unique(toolkit_run_path_, component.run_path);
    define(std::move(target));
  }

  void define_whole_toolkit_target(const CudaToolkit& toolkit) {
    CMakeTarget target;
    target.name = "CUDA::toolkit";
    target.component = toolkit.runtime->resolved->name();
    target.include_directories = toolkit.include_directories;
    target.stamp_definition = stamp_definition_of(*toolkit.runtime->resolved);
    if (request_.rpath == RpathMode::pin) {
      target.pin_arguments[LinkStyle::pinned] =
          pin_arguments({{}, {{"", toolkit_run_path_, {}, {}, {}, /*loads_files=*/false}}}, LinkStyle::pinned);
    }
    // CMake would put the library directory into the run path, so one with a stub is searched by the linker alone.
    if (toolkit.runtime->beside_stub.empty()) {
      target.link_directories = {toolkit.library_directory};
    } else {
      target.link_libraries = {"-L" + in_double_quotes(toolkit.library_directory)};
    }
    if (!generated_.driver_names.target_by_name.empty()) {
      target.pin_arguments[LinkStyle::pinned].push_back(in_double_quotes("-L" + generated_.driver_names.path));
    }
    define(std::move(target));

    // FindCUDAToolkit does not document this one.
    CMakeTarget system_libraries;
    system_libraries.name = "CUDA::cudart_static_deps";
    system_libraries.component = "system libraries";
    if (!platform_.windows()) {
      const Names& names = component_named("cudart_static").linux_system_libraries;
      system_libraries.link_libraries = {names.begin(), names.end()};
    }
    define(std::move(system_libraries));
  }

  const Request& request_;
  const Platform& platform_;
  const Selection& selection_;
  const TargetNames& names_;
  GeneratedFiles& generated_;
  CMakeTargets targets_;
  Strings toolkit_run_path_;
  std::map<std::string, std::string> import_library_by_dll_;
};

} // namespace

CMakeTargets plan_cmake_targets(const Inventory& inventory, const BuildPlan& plan, const Selection& selection,
                                const TargetNames& names, GeneratedFiles& generated) {
  return CMakeTargetPlanner(inventory, selection, names, generated).run(plan);
}

} // namespace cuda_pathfinder::core
