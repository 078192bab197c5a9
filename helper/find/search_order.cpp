#include "find/search_order.hpp"

#include "catalog/file_names.hpp"
#include "find/exclusions.hpp"
#include "find/python_query.hpp"
#include "find/python_sites.hpp"
#include "installs/conda.hpp"
#include "installs/layout.hpp"
#include "installs/wheels.hpp"
#include "messages/note_message.hpp"

namespace cuda_pathfinder::core {
namespace {

bool in_conda_build(const Machine& machine) {
  return machine.variable("CONDA_BUILD") == "1" && !machine.variable("PREFIX").empty();
}

/// The root of the toolkit whose compiler is `<root>/bin/nvcc`.
std::string toolkit_of_nvcc(const std::string& nvcc) { return parent_of(parent_of(real_path(nvcc))); }

} // namespace

SearchOrder::SearchOrder(const Machine& machine, const Request& request, Installs& installs,
                         DynamicLinkerModel& dynamic_linker, Notes& notes)
    : machine_(machine), request_(request), hints_(request.hints), installs_(installs), dynamic_linker_(dynamic_linker),
      notes_(notes), sources_(hints_.sources), toolkit_roots_(hints_.toolkit_roots) {
  if (sources_.empty()) {
    sources_ = default_search_order();
  } else if (request.fetch.is_on) {
    add_unique(sources_, SourceKind::fetched);
  }
  for (const char* name : {"CUDAToolkit_ROOT", "CUDATOOLKIT_ROOT"}) {
    if (toolkit_roots_.empty() && !hints_.exclusions.skips_package_roots) {
      toolkit_roots_ = machine.path_list(name);
    }
  }
  if (hints_.exclusions.skips_system_paths) {
    const auto is_of_system = [](const Source& source) {
      return source == SourceKind::system_search || source == SourceKind::system_toolkit;
    };
    sources_.erase(std::remove_if(sources_.begin(), sources_.end(), is_of_system), sources_.end());
  }
  if (!has(sources_, SourceKind::component_root)) {
    return;
  }
  for (const auto& [name, value] : machine.variables) {
    const std::string component_name = component_in_root_variable(name);
    if (component_name.empty() || value.empty()) {
      continue;
    }
    if (const Component* component = find_component(component_name)) {
      component_roots_[component] = {machine.path_list(name), name};
    }
  }
  for (const auto& [component, roots] : hints_.component_roots) {
    component_roots_[component] = roots;
  }
  for (const auto& entry : component_roots_) {
    components_with_root_.push_back(entry.first);
  }
}

const Route& SearchOrder::route(const Component& component) {
  const auto [entry, is_new] = routes_.try_emplace(&component);
  Route& route = entry->second;
  if (!is_new) {
    return route;
  }
  std::optional<Source> last_source;
  if (const auto own = component_roots_.find(&component);
      own != component_roots_.end() && !own->second.directories.empty()) {
    last_source = SourceKind::component_root;
    route.root_variable = own->second.variable;
    if (route.root_variable.empty()) {
      route.root_variable = "CudaPathfinder_" + std::string(component.name) + "_ROOT";
    }
    route.roots = own->second.directories;
    route.has_own_root = true;
  } else if (!toolkit_roots_.empty() && component.package->in_toolkit() && has(sources_, SourceKind::toolkit_root)) {
    last_source = SourceKind::toolkit_root;
    route.root_variable = "CUDAToolkit_ROOT";
    route.roots = toolkit_roots_;
  }
  for (const Source& source : sources_) {
    const bool is_unset_root = source.kind == SourceKind::component_root && !route.has_own_root;
    const bool is_for_other_product = source.product != nullptr && source.product != component.package;
    if (!is_unset_root && !is_for_other_product) {
      route.sources.push_back(source);
    }
    if (last_source && source == *last_source) {
      break;
    }
  }
  // What is fetched completes the toolkit's root. It does not stand in for a component's own.
  if (!route.has_own_root && !hints_.fetched_sites.empty()) {
    add_unique(route.sources, SourceKind::fetched);
  }
  return route;
}

const std::vector<Place>& SearchOrder::places(const Source& source, const Component& component) {
  const bool depends_on_component =
      source.kind == SourceKind::component_root ||
      (source.kind == SourceKind::default_root && !component.package->per_major_parent.empty());
  const auto [entry, is_new] = places_.try_emplace({source, depends_on_component ? &component : nullptr});
  if (is_new) {
    for (const Place& place : find_places(source, component)) {
      // A root stays, so that a failure can say that its files were ignored.
      const bool is_root = source == SourceKind::toolkit_root || source == SourceKind::component_root;
      if (place.install == nullptr || source == SourceKind::cuda_compiler || is_root ||
          !is_ignored(hints_.exclusions, *place.install)) {
        entry->second.push_back(place);
      }
    }
  }
  return entry->second;
}

std::vector<Place> SearchOrder::find_places(const Source& source, const Component& component) {
  switch (source.kind) {
  case SourceKind::component_root:
    if (route(component).has_own_root) {
      return as_one_install(source, route(component).roots);
    }
    break;
  case SourceKind::toolkit_root:
    return as_one_install(source, toolkit_roots_);
  case SourceKind::cuda_compiler:
    return as_separate_installs(
        source, {is_file(hints_.cuda_compiler) ? toolkit_of_nvcc(hints_.cuda_compiler) : hints_.cuda_compiler},
        Origin::named_by_user);
  case SourceKind::site_packages:
    return site_packages_places();
  case SourceKind::conda:
    return environment_places(source, conda_install_kind, conda_prefixes());
  case SourceKind::prefix_path:
    return prefix_path_places();
  case SourceKind::fetched:
    return fetched_places();
  case SourceKind::system_search:
    return {Place{source}};
  case SourceKind::product_variable:
    return as_separate_installs(source, {machine_.path_variable(std::string(source.product->root_variable))},
                                Origin::ambient);
  case SourceKind::cuda_path:
    return as_separate_installs(source, {machine_.first_path_variable({"CUDA_PATH", "CUDA_HOME"})}, Origin::ambient);
  case SourceKind::system_toolkit:
    return system_toolkit_places();
  case SourceKind::default_root:
    return default_root_places(component);
  case SourceKind::already_loaded:
  case SourceKind::not_searched:
    break;
  }
  return {};
}

// Where a directory is to be looked for. In a cross build that is first below each of the target's roots. The build
// machine's own directory counts only if the user named it, or if its libraries cannot be mistaken for the target's
// because the platforms differ.
Strings SearchOrder::for_target(const std::string& directory, Origin origin) const {
  if (directory.empty()) {
    return {};
  }
  if (!machine_.cross) {
    return {directory};
  }
  Strings roots = machine_.find_roots;
  if (!machine_.sysroot.empty()) {
    roots.push_back(machine_.sysroot);
  }
  Strings result;
  for (const std::string& root : roots) {
    const std::string below_root = is_within(directory, root) ? directory : under(root, directory);
    if (is_directory(below_root)) {
      add_unique(result, below_root);
    }
  }
  if (origin == Origin::named_by_user || (machine_.target != machine_.host && !machine_.only_roots)) {
    add_unique(result, directory);
  }
  return result;
}

std::vector<Place> SearchOrder::places_at(const Source& source, const std::string& directory) {
  const FileType type = file_type(directory);
  if (type == FileType::denied || type == FileType::loop) {
    notes_.warn(note::unreadable_directory(directory, source));
  }
  if (type != FileType::directory) {
    return {};
  }
  std::vector<Place> result;
  if (is_file(under(directory, "pyvenv.cfg"))) {
    for (const std::string& site : sites_of_venv(machine_, directory, holds_nvidia_wheels)) {
      result.push_back({source, &installs_.of_kind(wheel_install_kind, site)});
    }
  }
  const std::string named = real_path(directory);
  for (Install* install : installs_.at(directory)) {
    Place& place = result.emplace_back(Place{source, install});
    // Naming a directory inside an install can choose between its parts: between the wheels of two majors, or, for
    // one component, between a toolkit and its `extras`.
    const bool may_name_a_part = install->kind().is_site_packages || source.kind == SourceKind::component_root;
    if (may_name_a_part && named != install->root() && is_within(named, install->root())) {
      place.only_directory = named;
    }
  }
  return result;
}

std::vector<Place> SearchOrder::as_separate_installs(const Source& source, const Strings& directories, Origin origin) {
  std::vector<Place> result;
  for (const std::string& directory : directories) {
    for (const std::string& located : for_target(directory, origin)) {
      for (const Place& place : places_at(source, located)) {
        const auto is_same = [&](const Place& other) {
          return other.install == place.install && other.only_directory == place.only_directory;
        };
        if (!has_any(result, is_same)) {
          result.push_back(place);
        }
      }
    }
  }
  return result;
}

// A root variable may list several plain prefixes that together form one install, as Nix's packages do.
std::vector<Place> SearchOrder::as_one_install(const Source& source, const Strings& directories) {
  std::vector<Place> parts = as_separate_installs(source, directories, Origin::named_by_user);
  const auto is_plain = [](const Place& place) { return place.install->kind().is_plain_prefix; };
  if (directories.size() < 2 || parts.size() < 2 || !std::all_of(parts.begin(), parts.end(), is_plain)) {
    return parts;
  }
  Strings roots;
  for (const Place& part : parts) {
    add_all_unique(roots, part.install->roots());
  }
  return {Place{source, &installs_.with_roots(roots)}};
}

std::vector<Place> SearchOrder::environment_places(const Source& source, const InstallKind& kind,
                                                   const Strings& roots) {
  // conda-build sets its environments up for the build in hand, so they count as named for it.
  const Origin origin = in_conda_build(machine_) ? Origin::named_by_user : Origin::ambient;
  std::vector<Place> result;
  for (const std::string& root : roots) {
    for (const std::string& located : for_target(root, origin)) {
      result.push_back({source, &installs_.of_kind(kind, located)});
    }
  }
  return result;
}

std::string SearchOrder::python_on_path() const {
  return hints_.exclusions.skips_system_environment ? "" : machine_.program_on_path({"python3", "python"});
}

Strings SearchOrder::conda_prefixes() const {
  if (in_conda_build(machine_)) {
    return {machine_.path_variable("PREFIX"), machine_.path_variable("BUILD_PREFIX")};
  }
  // A Python that belongs to an environment means that environment, whether it is active or not.
  std::string python = hints_.python;
  if (python.empty() && hints_.environments.empty()) {
    python = python_on_path();
  }
  if (const std::string own = conda_environment_of(python);
      !own.empty() && !same_file(own, hints_.environments.conda)) {
    return {own, hints_.environments.conda};
  }
  return {hints_.environments.conda};
}

// The site-packages of the Python that the user named, else of the venv, else of conda's Python, else of the Python
// on PATH.
Strings SearchOrder::python_sites() {
  // In a cross build the interpreter may be one for the target.
  const bool may_run_python = machine_.run && !machine_.cross;
  const bool must_run_python = may_run_python && python_is_customised(machine_);
  const std::string& venv = hints_.environments.venv;
  std::string python = hints_.python;
  if (python.empty() && !venv.empty()) {
    python = interpreter_in(venv);
    if (!must_run_python || python.empty()) {
      return sites_of_venv(machine_, venv, holds_nvidia_wheels);
    }
  }
  if (const std::string conda = conda_prefixes().front(); python.empty() && !conda.empty()) {
    python = interpreter_in(conda);
  }
  if (python.empty() && !in_conda_build(machine_)) {
    python = python_on_path();
  }
  if (python.empty()) {
    return {};
  }
  if (!must_run_python) {
    if (const std::optional<Strings> sites = sites_of_interpreter(machine_, python, holds_nvidia_wheels)) {
      return *sites;
    }
  }
  if (!may_run_python) {
    return {};
  }
  return ask_python_for_sites(machine_, python, request_.work_directory, notes_);
}

std::vector<Place> SearchOrder::site_packages_places() {
  Strings sites = sites_on_python_path(machine_, holds_nvidia_wheels);
  add_all_unique(sites, python_sites());
  return environment_places(SourceKind::site_packages, wheel_install_kind, sites);
}

std::vector<Place> SearchOrder::prefix_path_places() {
  const Source source = SourceKind::prefix_path;
  std::vector<Place> result =
      as_separate_installs(source, hints_.prefix_path, machine_.only_roots ? Origin::ambient : Origin::named_by_user);
  Strings others = hints_.exclusions.skips_cmake_environment ? Strings() : machine_.path_list("CMAKE_PREFIX_PATH");
  if (machine_.cross) {
    add_all_unique(others, machine_.find_roots);
    for (const std::string& root : machine_.find_roots) {
      others.push_back(under(root, "usr"));
    }
  }
  append(result, as_separate_installs(source, others, Origin::ambient));
  return result;
}

std::vector<Place> SearchOrder::fetched_places() {
  std::vector<Place> result;
  for (const std::string& site : hints_.fetched_sites) {
    const InstallKind& kind = is_directory(under(site, "conda-meta")) ? conda_install_kind : wheel_install_kind;
    result.push_back({SourceKind::fetched, &installs_.of_kind(kind, site)});
  }
  return result;
}

std::vector<Place> SearchOrder::system_toolkit_places() {
  std::vector<Place> result;
  const Component& runtime = component_named("cudart");
  const Strings existing = dynamic_linker_.names_starting_with(soname_prefix(runtime));
  for (const NamePattern& name : library_names(runtime, machine_.target, existing)) {
    std::string file = dynamic_linker_.find_matching(name).file;
    if (file.empty()) {
      continue;
    }
    // A link in a directory such as /usr/local/lib only makes a toolkit visible. Follow it to that toolkit.
    if (dynamic_linker_.is_system_directory(real_path(parent_of(file)))) {
      file = real_path(file);
    }
    result.push_back({SourceKind::system_toolkit, &installs_.owner_of(file)});
  }
  return result;
}

std::string SearchOrder::toolkit_of_nvcc_on_path() const {
  const std::string nvcc = hints_.exclusions.skips_system_environment ? "" : machine_.program_on_path({"nvcc"});
  return nvcc.empty() || is_in_ignored_directory(hints_.exclusions, nvcc) ? "" : toolkit_of_nvcc(nvcc);
}

std::vector<Place> SearchOrder::default_root_places(const Component& component) {
  Strings roots;
  if (const std::string toolkit = toolkit_of_nvcc_on_path(); !toolkit.empty()) {
    roots.push_back(toolkit);
  }
  if (hints_.exclusions.skips_system_paths) {
    return as_separate_installs(SourceKind::default_root, roots, Origin::ambient);
  }
  append(roots, default_toolkit_roots(machine_));
  // NVIDIA's .deb and .rpm packages of a product show only one of their majors to the dynamic linker.
  if (!component.package->per_major_parent.empty() && !machine_.cross && !machine_.host.windows()) {
    roots.push_back(machine_.sysroot + "/usr");
  }
  return as_separate_installs(SourceKind::default_root, roots, Origin::ambient);
}

} // namespace cuda_pathfinder::core
