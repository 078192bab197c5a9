#include "python_module/wheel_sources.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/file_names.hpp"
#include "installs/conda.hpp"
#include "installs/wheel_names.hpp"
#include "messages/c_syntax.hpp"
#include "python_module/module_check.hpp"
#include "python_module/wheel_plan.hpp"
#include "select/library_needs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// One of NVIDIA's libraries that a module needs.
struct ModuleLibrary {
  const Artifact* file; ///< the copy that the build selected
  std::string name;     ///< the name by which it is asked for
  bool is_optional;     ///< another library opens it, and only for some calls
};

/// Null unless the component is a shared library that the build has selected, and is not the driver's.
const Artifact* selected_library(Inventory& inventory, const Component* component) {
  const SelectedFile* file = component != nullptr ? inventory.request.earlier.file_of(component->name) : nullptr;
  if (file == nullptr || component->kind != ComponentKind::library || !read_binary(file->path).is_library) {
    return nullptr;
  }
  return &inventory.examine(*component, FileKind::library, file->path, file->source);
}

void add_after_its_needs(std::vector<ModuleLibrary>& list, Artifacts& visited, Inventory& inventory,
                         const ModuleLibrary& library) {
  if (library.file == nullptr ||
      has_any(visited, [&](const Artifact* other) { return other->component == library.file->component; })) {
    return;
  }
  visited.push_back(library.file);
  for (const std::string& name : library.file->binary->needed) {
    const Artifact* needed = selected_library(inventory, library_with_file_name(name, inventory.machine.target));
    add_after_its_needs(list, visited, inventory, {needed, name, library.is_optional});
  }
  for (const Dependency& dependency : library.file->component->dependencies) {
    if (const Artifact* opened = selected_library(inventory, &dependency.component())) {
      add_after_its_needs(list, visited, inventory, {opened, opened->soname(), true});
    }
  }
  list.push_back(library);
}

/// Each comes after those that it needs. The driver is not among them.
std::vector<ModuleLibrary> libraries_of_module(Inventory& inventory, const std::string& module) {
  std::vector<ModuleLibrary> list;
  Artifacts visited;
  // This also follows the project's own shared libraries.
  for (const Inspection::Library& library : predict_loading(inventory, module).libraries) {
    const Component* component = library_with_file_name(name_of(library.name), inventory.machine.target);
    if (library.opened_later) {
      continue;
    }
    add_after_its_needs(list, visited, inventory, {selected_library(inventory, component), library.name, false});
    for (ModuleLibrary& listed : list) {
      listed.is_optional = listed.is_optional && listed.file->component != component;
    }
  }
  return list;
}

// The names here are ASCII, so a literal of C is also one of Python.
template <class Texts> std::string python_list(const Texts& texts) {
  return "[" + join(texts_of(texts, c_string), ", ") + "]";
}

std::string python_package(const Package& package, int major, std::string_view conda, const std::string& requirement) {
  return "_Package(" +
         join({c_string(wheel_name(package, major)), c_string(conda), python_list(wheel_directories(package, major)),
               c_string(requirement), package.versioning == Versioning::cuda_release ? "True" : "False"},
              ", ") +
         ")";
}

/// Where the wheels of other majors have a library, if a process must not have both.
Strings rivals_of(const ModuleLibrary& library, const Platform& target) {
  const Component& component = *library.file->component;
  Strings rivals;
  for (const NamePattern& name : file_names(component, target)) {
    if (component.is_one_per_process && name.is_exact() && name.start() != library.name) {
      const int major = major_in_file_name(component, name.start()).major_number();
      rivals.push_back(under(wheel_library_directory(*component.package, major), name.start()));
    }
  }
  return rivals;
}

std::string python_library(const ModuleLibrary& library, int major, const Platform& target) {
  const Component& component = *library.file->component;
  Strings companions = texts_of(companion_names(component, target, {major}),
                                [](const CompanionName& name) { return name.pattern.text(); });
  const Version oldest = library.file->reported_version().release();
  const std::string package = python_package(*component.package, major, component.package->conda.runtime,
                                             requirement_for_library(*library.file, major, /*is_linked=*/true));
  return "    _Library(" +
         join({c_string(library.name), package,
               oldest.known() ? "(" + replace_all(oldest.text(), ".", ", ") + ",)" : "()", python_list(companions),
               python_list(rivals_of(library, target)), library.is_optional ? "True" : "False"},
              ", ") +
         "),\n";
}

std::string python_header(const Component& header_set, int major, const Platform& target) {
  const Package& package = *header_set.package;
  Names subdirectories = package.include_directories;
  subdirectories.emplace_back("include");
  const std::string conda = conda_package_for({&header_set, FileKind::header, {major}}, target);
  return "    _Header(" +
         join({c_string(header_set.header), python_package(package, major, conda, wheel_name(package, major)),
               python_list(subdirectories)},
              ", ") +
         "),\n";
}

} // namespace

std::string preload_values(Inventory& inventory, const std::string& module) {
  const Version& cuda = inventory.request.earlier.cuda;
  const Platform& target = inventory.machine.target;
  const int major = cuda.known() ? cuda.major_number() : newest_known_major();
  std::string values = "\n\n_CUDA_MAJOR = " + std::to_string(major) + "\n_LIBRARIES = [\n";
  for (const ModuleLibrary& library : libraries_of_module(inventory, module)) {
    // The rest can come only from the system, which the dynamic linker searches by itself.
    if (!wheel_name(*library.file->component->package, major).empty()) {
      values += python_library(library, major, target);
    }
  }
  values += "]\n_JIT_HEADERS = [\n";
  for (const Component* header_set : header_sets_for_jit()) {
    values += python_header(*header_set, major, target);
  }
  return values + "]\n_load_all()\n";
}

} // namespace cuda_pathfinder::core
