#include "loader/places.hpp"

#include "base/files.hpp"
#include "find/python_sites.hpp"
#include "installs/bundle_record.hpp"
#include "installs/layout.hpp"
#include "loader/found_file.hpp"
#include "platform/process.hpp"

namespace cuda_pathfinder::run_time {

Places::Places(const Machine& machine)
    : machine_(machine), python_(running_python(machine)),
      environment_is_active_(!python_.empty() || !machine.variable("VIRTUAL_ENV").empty() ||
                             !machine.variable("CONDA_PREFIX").empty()) {
  const std::string python = python_.empty() ? active_python(machine) : python_;
  Strings sites = python_.empty() ? Strings() : sites_on_python_path(machine_, holds_wheels);
  if (const std::string venv = machine_.path_variable("VIRTUAL_ENV"); python_.empty() && !venv.empty()) {
    add_all_unique(sites, sites_of_venv(machine_, venv, holds_wheels));
  } else if (!python.empty()) {
    add_all_unique(sites, sites_of_interpreter(machine_, python, holds_wheels).value_or(Strings()));
  }
  // An extension module may be installed outside its interpreter's own sites, as with `pip install --target`.
  for (const std::string& directory : directory_and_ancestors(python_.empty() ? "" : parent_of(own_module()))) {
    if (holds_wheels(directory)) {
      add_unique(sites, directory);
    }
  }
  for (const std::string& site : sites) {
    environment_.push_back({Location::Kind::wheels, site, SourceKind::site_packages});
  }
  for (const std::string& prefix : {conda_environment_of(python), machine_.path_variable("CONDA_PREFIX")}) {
    if (!prefix.empty()) {
      environment_.push_back({Location::Kind::conda, real_path(prefix), SourceKind::conda});
    }
  }
}

std::string Places::root_variable(const ComponentRow& component) const {
  const std::string own = std::string("CudaPathfinder_") + component.name.c_str() + "_ROOT";
  for (const auto& [name, value] : machine_.variables) {
    if (equal_ignoring_case(name, own) && !value.empty()) {
      return name;
    }
  }
  for (const char* name : {"CUDAToolkit_ROOT", "CUDATOOLKIT_ROOT"}) {
    if (component.package().in_toolkit() && !machine_.variable(name).empty()) {
      return name;
    }
  }
  return {};
}

// The very file first, and then the installs, for the components that the build did not ask for. Inside Python, the
// interpreter's wheels must win even over what the user named for the build.
void Places::add_built(Locations& locations, const ComponentRow& component, bool named_by_user) const {
  Locations installs;
  for (const BuiltFile& file : table.built_files) {
    const bool was_named = file.source == SourceKind::component_root || file.source == SourceKind::toolkit_root ||
                           file.source == SourceKind::cuda_compiler;
    if ((was_named && python_.empty()) != named_by_user || !is_file(file.path.c_str())) {
      continue;
    }
    const bool is_own = std::string_view(file.component.c_str()) == component.name.c_str();
    if (is_own) {
      locations.push_back({Location::Kind::toolkit, "", file.source, file.path.c_str()});
    }
    for (const Text& root : file.install_roots) {
      // One component's root says nothing about where the others should come from.
      if (is_own || file.source != SourceKind::component_root) {
        add_locations_at(installs, machine_, root.c_str(), file.source);
      }
    }
  }
  append(locations, installs);
}

void Places::add_from_variable(Locations& locations, const std::string& variable, SourceKind source) const {
  for (const std::string& directory : machine_.path_list(variable)) {
    add_locations_at(locations, machine_, directory, source);
  }
}

void Places::add_toolkits_of_machine(Locations& locations, const ComponentRow& component) const {
  for (const FileName& name : find_row("cudart")->file_names) {
    for (const std::string& file : files_of_dynamic_linker(machine_, pattern_of(name))) {
      if (is_file(file)) {
        add_locations_at(locations, machine_, parent_of(real_path(file)), SourceKind::system_toolkit);
      }
    }
  }
  Strings roots;
  if (const std::string nvcc = machine_.program_on_path({"nvcc"}); !nvcc.empty()) {
    roots.push_back(parent_of(real_path(nvcc)));
  }
  append(roots, default_toolkit_roots(machine_));
  // NVIDIA's .deb and .rpm packages of a product show only one of their majors to the dynamic linker.
  if (!component.package().per_major_parent.empty() && !machine_.target.windows()) {
    roots.emplace_back("/usr");
  }
  for (const std::string& root : roots) {
    add_locations_at(locations, machine_, root, SourceKind::default_root);
  }
}

Locations Places::headers_of_bundle(const std::string& library) {
  Locations locations;
  for (const Text& way : table.bundle_headers) {
    if (is_file(under(parent_of(library), bundle_record_name))) {
      const std::string directory = real_path(under(parent_of(library), way.c_str()));
      locations.push_back({Location::Kind::include_directory, directory, SourceKind::system_search});
    }
  }
  return locations;
}

Locations Places::for_component(const ComponentRow& component) const {
  Locations locations;
  if (const std::string root = root_variable(component); !root.empty()) {
    const bool is_own = starts_with(lower(root), "cudapathfinder");
    add_from_variable(locations, root, is_own ? SourceKind::component_root : SourceKind::toolkit_root);
    return locations;
  }
  if (table.follows_run_path) {
    const std::string module = own_module();
    for (const std::string& directory : split(read_binary(module).rpath.value_or(""), ":")) {
      locations.push_back(
          {Location::Kind::toolkit, replace_all(directory, "$ORIGIN", parent_of(module)), SourceKind::system_search});
    }
  }
  add_built(locations, component, /*named_by_user=*/true);
  if (environment_is_active_) {
    append(locations, environment_);
  }
  add_built(locations, component, /*named_by_user=*/false);
  if (!environment_is_active_) {
    append(locations, environment_);
  }
  add_from_variable(locations, "CMAKE_PREFIX_PATH", SourceKind::prefix_path);
  locations.push_back({Location::Kind::dynamic_linker, "", SourceKind::system_search});
  add_from_variable(locations, component.package().root_variable.c_str(), SourceKind::product_variable);
  add_from_variable(locations, machine_.variable("CUDA_PATH").empty() ? "CUDA_HOME" : "CUDA_PATH",
                    SourceKind::cuda_path);
  add_toolkits_of_machine(locations, component);
  return locations;
}

} // namespace cuda_pathfinder::run_time
