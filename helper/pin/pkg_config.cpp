#include "pin/pkg_config.hpp"

#include "pin/link_plan.hpp"
#include "select/path_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string escaped_for_pkg_config(const std::string& text) {
  constexpr std::string_view special = " \t\"'\\#{";
  std::string result;
  for (const char character : text) {
    if (special.find(character) != std::string_view::npos) {
      result += '\\';
    }
    result += character;
  }
  return result;
}

/// Collects the arguments, and the first path that cannot be among them.
struct PkgConfigArguments {
  std::string escaped(const std::string& path) {
    failure = failure ? failure : check_path(path, PathUse::pkg_config);
    return escaped_for_pkg_config(path);
  }

  /// pkgconf joins neighbouring arguments that it does not know, and then drops their escapes. A `-L` keeps them apart.
  void add_for_linker(const std::string& before, const std::string& path, const std::string& after = "") {
    if (shell_quote(path) != path || follows_escape) {
      for_linker.push_back("-L" + escaped(is_directory(path) ? path : parent_of(path)));
    }
    follows_escape = shell_quote(path) != path;
    for_linker.push_back(before + escaped(path) + after);
  }

  Strings for_linker;
  bool follows_escape = false;
  std::optional<Failure> failure;
};

} // namespace

PkgConfigFile pkg_config_file(const Inventory& inventory, const Resolution& resolution, const BuildPlan& plan,
                              GeneratedFiles& generated) {
  PkgConfigArguments arguments;
  std::string text;
  Strings names;
  Strings for_compiler;
  Strings run_path;
  Strings forced_inputs;
  Strings libraries; // each before those that it needs
  Strings system_libraries;
  for (const ComponentPlan& component : plan.components) {
    const ResolvedComponent& resolved = *component.resolved;
    text += "# " + resolved.summary() + "\n";
    // The components that link a dependency have all that it needs in their own plans.
    if (!resolved.found() || resolved.is_dependency) {
      continue;
    }
    names.push_back(resolved.name());
    text += replace_all(resolved.name(), "-", "_") + "_path=" + arguments.escaped(resolved.path()) + "\n";
    for (const std::string& directory : component.include_path) {
      add_unique(for_compiler, "-I" + arguments.escaped(directory));
    }
    add_all_unique(run_path, component.run_path);
    add_all_unique(forced_inputs,
                   forced_link_inputs(component, inventory.machine.target, LinkStyle::pinned, generated));
    add_all_unique(system_libraries, component.system_libraries);
    for (const Artifact* file : resolved.closure.files) {
      if (file->component->is_linked()) {
        move_to_end(libraries, file->file);
      }
    }
  }

  if (inventory.request.rpath != RpathMode::none && (!run_path.empty() || !forced_inputs.empty())) {
    arguments.for_linker.emplace_back("-Wl,--disable-new-dtags");
  }
  for (const std::string& directory : run_path) {
    arguments.add_for_linker("-Wl,-rpath,", directory);
  }
  for (const std::string& input : forced_inputs) {
    // A comma would cut the path in two.
    arguments.failure = arguments.failure ? arguments.failure : check_path(input, PathUse::run_path);
    arguments.add_for_linker("-Wl,--push-state,--no-as-needed,", input, ",--pop-state");
  }
  for (const std::string& library : libraries) {
    arguments.add_for_linker("", library);
  }
  for (const std::string& name : system_libraries) {
    arguments.for_linker.push_back("-l" + name);
  }
  text += "\nName: cuda-pathfinder\n";
  text += "Description: " + join(names, ", ") + "\n";
  text += "Version: " + (resolution.cuda.known() ? resolution.cuda.text() : "0") + "\n";
  text += "Cflags: " + join(for_compiler, " ") + "\n";
  text += "Libs: " + join(arguments.for_linker, " ") + "\n";
  return {arguments.failure ? "" : text, arguments.failure};
}

} // namespace cuda_pathfinder::core
