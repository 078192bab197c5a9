#include "find/search_order.hpp"

#include "find/python_query.hpp"
#include "find/python_sites.hpp"
#include "installs/conda.hpp"
#include "installs/wheels.hpp"

namespace cuda_pathfinder::core {
namespace {

bool in_conda_build(const Machine& machine) {
  return machine.variable("CONDA_BUILD") == "1" && !machine.variable("PREFIX").empty();
}

} // namespace

const std::vector<SearchOrder::Source>& SearchOrder::table() {
  static const std::vector<Source> sources = {
      {label::component_root, nullptr},
      {label::toolkit_root, &SearchOrder::toolkit_root},
      {label::cuda_compiler, &SearchOrder::cuda_compiler},
      {label::site_packages, &SearchOrder::site_packages},
      {label::conda, &SearchOrder::conda},
      {"CMAKE_PREFIX_PATH", &SearchOrder::prefix_path},
      {label::system_search, &SearchOrder::system_search},
      {"CUDNN_PATH", &SearchOrder::product_root},
      {"NCCL_HOME", &SearchOrder::product_root},
      {label::cuda_path, &SearchOrder::cuda_path},
      {"system-ctk-root", &SearchOrder::canary},
      {"default-root", &SearchOrder::default_roots},
  };
  return sources;
}

SearchOrder::SearchOrder(const Machine& machine, const Hints& hints, Installs& installs, DynamicLinkerModel& loader,
                         Notes& notes)
    : machine_(machine), hints_(hints), installs_(installs), loader_(loader), notes_(notes),
      labels_(hints.labels.empty() ? all_labels() : hints.labels),
      toolkit_roots_(hints.toolkit_roots.empty() ? machine.path_list(label::toolkit_root) : hints.toolkit_roots) {
  for (const auto& variable : machine.variables) {
    if (NamePattern{"CudaPathfinder_", Placeholder::any_text, "_ROOT"}.matches(variable.first)) {
      const std::size_t start = variable.first.find('_') + 1;
      const Component* component = find_component(variable.first.substr(start, variable.first.rfind('_') - start));
      if (component != nullptr && !variable.second.empty()) {
        component_roots_[component] = machine.path_list(variable.first);
      }
    }
  }
  for (const auto& [component, roots] : hints.component_roots) {
    component_roots_[component] = roots;
  }
  if (!has(labels_, label::component_root)) {
    component_roots_.clear();
  }
  for (const auto& entry : component_roots_) {
    rooted_components_.push_back(entry.first);
  }
}

Strings SearchOrder::all_labels() {
  Strings labels;
  for (const Source& source : table()) {
    labels.emplace_back(source.label);
  }
  return labels;
}

const Route& SearchOrder::route(const Component& component) {
  const Strings own = has(rooted_components_, &component) ? component_roots_[&component] : Strings();
  // Most components of a package go the same way.
  const auto [entry, added] =
      routes_.try_emplace(own.empty() ? static_cast<const void*>(component.package) : &component);
  Route& route = entry->second;
  if (!added) {
    return route;
  }
  std::string last;
  if (!own.empty()) {
    route = {{}, "CudaPathfinder_" + std::string(component.name) + "_ROOT", own, true};
    last = label::component_root;
  } else if (!toolkit_roots_.empty() && component.package->in_toolkit() && has(labels_, label::toolkit_root)) {
    route = {{}, label::toolkit_root, toolkit_roots_};
    last = label::toolkit_root;
  }
  for (const std::string& each : labels_) {
    const bool of_a_product = each == "CUDNN_PATH" || each == "NCCL_HOME";
    if ((each != label::component_root || each == last) &&
        (!of_a_product || each == component.package->root_variable)) {
      route.labels.push_back(each);
    }
    if (each == last) {
      break;
    }
  }
  return route;
}

const std::vector<Place>& SearchOrder::places(const std::string& label, const Component& component) {
  const bool own_root = label == label::component_root;
  const auto [entry, added] = places_.try_emplace(own_root ? std::string(component.name) : label);
  if (added && own_root) {
    entry->second = one_install(label, route(component).own_root ? route(component).roots : Strings());
  } else if (added) {
    const auto source =
        std::find_if(table().begin(), table().end(), [&](const Source& each) { return label == each.label; });
    entry->second = (this->*source->places)(label);
  }
  return entry->second;
}

// A cross build looks below the target's roots first. It takes a directory of this machine only where the user
// named it, or where the wrong machine type gives this machine's own libraries away.
Strings SearchOrder::rooted(const std::string& directory, bool named) const {
  if (directory.empty() || !machine_.cross) {
    return directory.empty() ? Strings() : Strings{directory};
  }
  Strings roots = machine_.find_roots;
  if (!machine_.sysroot.empty()) {
    roots.push_back(machine_.sysroot);
  }
  Strings result;
  for (const std::string& root : roots) {
    const std::string inside = is_within(directory, root) ? directory : under(root, directory);
    if (is_directory(inside)) {
      add_unique(result, inside);
    }
  }
  if (named || (machine_.target != machine_.host && !machine_.only_roots)) {
    add_unique(result, directory);
  }
  return result;
}

std::vector<Place> SearchOrder::places_at(const std::string& label, const std::string& directory) {
  std::vector<Place> result;
  if (is_file(under(directory, "pyvenv.cfg"))) {
    for (const std::string& site : sites_of_venv(machine_, directory)) {
      result.push_back({label, &installs_.of_kind(wheel_install_kind, site)});
    }
  }
  if (const FileType type = file_type(directory); type == FileType::denied || type == FileType::loop) {
    notes_.warn(directory + " (" + label + ") cannot be read, and was not searched.");
  } else if (type == FileType::directory) {
    for (Install* install : installs_.at(directory)) {
      // Wheels of two majors, or a toolkit and its extras, are told apart by the directory that was named.
      const std::string named = real_path(directory);
      const bool partly = (install->kind().is_site_packages || label == label::component_root) &&
                          named != install->root() && is_within(named, install->root());
      result.push_back({label, install, partly ? named : ""});
    }
  }
  return result;
}

std::vector<Place> SearchOrder::each_install(const std::string& label, const Strings& directories, bool named) {
  std::vector<Place> result;
  for (const std::string& directory : directories) {
    for (const std::string& inside : rooted(directory, named)) {
      for (const Place& place : places_at(label, inside)) {
        const auto same = [&](const Place& other) {
          return other.install == place.install && other.within == place.within;
        };
        if (std::none_of(result.begin(), result.end(), same)) {
          result.push_back(place);
        }
      }
    }
  }
  return result;
}

std::vector<Place> SearchOrder::one_install(const std::string& label, const Strings& directories) {
  std::vector<Place> parts = each_install(label, directories, true);
  const auto plain = [](const Place& place) { return place.install->kind().is_plain_prefix; };
  if (directories.size() < 2 || parts.size() < 2 || !std::all_of(parts.begin(), parts.end(), plain)) {
    return parts;
  }
  Strings roots;
  for (const Place& part : parts) {
    add_all_unique(roots, part.install->roots());
  }
  return {{label, &installs_.with_roots(roots)}};
}

std::vector<Place> SearchOrder::toolkit_root(const std::string& label) { return one_install(label, toolkit_roots_); }

std::vector<Place> SearchOrder::cuda_compiler(const std::string& label) {
  const std::string& given = hints_.cuda_compiler;
  return each_install(label, {is_file(given) ? parent_of(parent_of(real_path(given))) : given}, true);
}

Strings SearchOrder::conda_prefixes() const {
  if (in_conda_build(machine_)) {
    return {machine_.path_variable("PREFIX"), machine_.path_variable("BUILD_PREFIX")};
  }
  return {hints_.conda};
}

Strings SearchOrder::python_sites() {
  const bool may_run = machine_.run && !machine_.cross; // in a cross build it may be the target's Python
  const bool must_ask = may_run && python_is_customised(machine_);
  std::string python = hints_.python;
  if (python.empty() && !hints_.venv.empty()) {
    python = interpreter_in(hints_.venv);
    if (!must_ask || python.empty()) {
      return sites_of_venv(machine_, hints_.venv);
    }
  }
  if (const std::string prefix = conda_prefixes().front(); python.empty() && !prefix.empty()) {
    python = interpreter_in(prefix);
  }
  if (python.empty() && !in_conda_build(machine_)) {
    python = machine_.program_on_path({"python3", "python"});
  }
  if (python.empty()) {
    return {};
  }
  if (const auto sites = must_ask ? std::nullopt : sites_of_interpreter(machine_, python)) {
    return *sites;
  }
  return may_run ? ask_python_for_sites(machine_, python, hints_.work_directory, notes_) : Strings();
}

std::vector<Place> SearchOrder::site_packages(const std::string& label) {
  Strings sites = python_sites();
  add_all_unique(sites, hints_.extra_sites);
  std::vector<Place> result;
  for (const std::string& site : sites) {
    for (const std::string& inside : rooted(site, in_conda_build(machine_))) {
      result.push_back({label, &installs_.of_kind(wheel_install_kind, inside)});
    }
  }
  return result;
}

std::vector<Place> SearchOrder::conda(const std::string& label) {
  const Strings prefixes = conda_prefixes();
  std::vector<Place> result;
  for (const std::string& prefix : prefixes) {
    for (const std::string& inside : rooted(prefix, in_conda_build(machine_))) {
      result.push_back({label, &installs_.of_kind(conda_install_kind, inside)});
    }
  }
  return result;
}

std::vector<Place> SearchOrder::prefix_path(const std::string& label) {
  std::vector<Place> result = each_install(label, hints_.prefix_path, !machine_.only_roots);
  Strings ambient = machine_.path_list(label);
  if (machine_.cross) {
    add_all_unique(ambient, machine_.find_roots);
    for (const std::string& root : machine_.find_roots) {
      ambient.push_back(under(root, "usr"));
    }
  }
  for (const Place& place : each_install(label, ambient, false)) {
    result.push_back(place);
  }
  return result;
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): a row of the table
std::vector<Place> SearchOrder::system_search(const std::string& label) { return {{label}}; }

std::vector<Place> SearchOrder::product_root(const std::string& label) {
  return each_install(label, {machine_.path_variable(label)}, false);
}

std::vector<Place> SearchOrder::cuda_path(const std::string& label) {
  const std::string path = machine_.path_variable("CUDA_PATH");
  return each_install(label, {path.empty() ? machine_.path_variable("CUDA_HOME") : path}, false);
}

std::vector<Place> SearchOrder::canary(const std::string& label) {
  std::vector<Place> result;
  for (const NamePattern& name : file_names(component_named("cudart"), machine_.target)) {
    if (const LibraryMatch hit = loader_.find_matching(name)) {
      const bool shared = loader_.is_system_directory(real_path(parent_of(hit.file)));
      result.push_back({label, &installs_.owner_of(shared ? real_path(hit.file) : hit.file)});
    }
  }
  return result;
}

std::vector<Place> SearchOrder::default_roots(const std::string& label) {
  Strings roots;
  if (const std::string nvcc = machine_.program_on_path({"nvcc"}); !nvcc.empty()) {
    roots.push_back(parent_of(parent_of(real_path(nvcc))));
  }
  if (machine_.host.windows()) {
    const std::string wide = machine_.path_variable("ProgramW6432");
    const std::string programs = wide.empty() ? machine_.path_variable("ProgramFiles") : wide;
    if (!programs.empty()) {
      add_all_unique(
          roots, list_matching(under(programs, "NVIDIA GPU Computing Toolkit/CUDA"), {"v", Placeholder::any_version}));
      add_all_unique(roots, list_matching(under(programs, "NVIDIA/CUDNN"), {"v", Placeholder::any_version}));
    }
  } else {
    const std::string top = machine_.cross ? "" : machine_.sysroot;
    roots.insert(roots.end(), {top + "/usr/local/cuda", top + "/opt/cuda"});
  }
  return each_install(label, roots, false);
}

} // namespace cuda_pathfinder::core
