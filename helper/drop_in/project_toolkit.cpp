#include "drop_in/project_toolkit.hpp"

#include <array>

namespace cuda_pathfinder::core {
namespace {

constexpr std::array<const char*, 6> changed_variables{
    "PATH", "LIBRARY_PATH", "LD_RUN_PATH", "CMAKE_PREFIX_PATH", "CMAKE_LIBRARY_PATH", "CUDA_TOOLKIT_ROOT"};

const char* list_separator(const Machine& machine) { return machine.host.windows() ? ";" : ":"; }

/// The user's own nvcc is left as it is, unless it is one that only works through the tree.
std::string compiler_for_cmake(const ToolkitDirectory& directory, const std::string& named_compiler) {
  if (named_compiler.empty()) {
    return directory.compiler;
  }
  const bool is_in_tree = directory.tree && is_within(directory.compiler, directory.path);
  return is_in_tree && same_file(directory.tree->target_by_link.at("bin/nvcc"), named_compiler) ? directory.compiler
                                                                                                : "";
}

} // namespace

std::string with_first_directories(const Machine& machine, const std::string& variable, const Strings& directories) {
  Strings parts = directories;
  if (const std::string value = machine.variable(variable); !value.empty()) {
    parts.push_back(value);
  }
  return join(parts, list_separator(machine));
}

std::string without_directories(const Machine& machine, const std::string& variable, const Strings& directories) {
  Strings parts = split_keeping_empty(machine.variable(variable), list_separator(machine));
  for (const std::string& directory : directories) {
    // GCC writes its variables anew for its tools, with a slash after each directory.
    const auto is_it = [&](const std::string& part) { return part == directory || part == directory + "/"; };
    if (const auto first = std::find_if(parts.begin(), parts.end(), is_it); first != parts.end()) {
      parts.erase(first);
    }
  }
  return join(parts, list_separator(machine));
}

Machine without_added_directories(Machine machine, const Strings& added_directories) {
  for (const char* name : changed_variables) {
    if (machine.variables.count(name) != 0 && !added_directories.empty()) {
      machine.variables[name] = without_directories(machine, name, added_directories);
    }
  }
  return machine;
}

ProjectToolkit plan_project_toolkit(const Inventory& inventory, ToolkitReach reach,
                                    const std::optional<ToolkitDirectory>& directory) {
  const Machine& machine = inventory.machine;
  ProjectToolkit toolkit;
  for (const char* name : changed_variables) {
    toolkit.environment[name] = machine.variable(name);
  }
  toolkit.is_supported = !machine.host.windows() && !machine.target.windows();
  if (!directory || !toolkit.is_supported) {
    return toolkit;
  }
  const auto put_first = [&](const std::string& variable, const Strings& directories) {
    toolkit.environment[variable] = with_first_directories(machine, variable, directories);
    add_all_unique(toolkit.added_directories, directories);
  };

  toolkit.compiler = compiler_for_cmake(*directory, inventory.request.hints.named_compiler);
  if (directory->tree) {
    toolkit.real_include_directories = directory->tree->include_directories;
    toolkit.real_library_directories = directory->tree->library_directories;
  }
  if (!directory->library_directory.empty()) {
    toolkit.link_directories = {directory->library_directory, directory->stubs_directory};
  }
  // Putting /usr first in a search would change which other software is found.
  if (is_system_prefix(directory->path)) {
    return toolkit;
  }
  if (reach != ToolkitReach::compiler || directory->tree) {
    toolkit.searched_directories = {directory->path};
  }
  if (!directory->compiler.empty() && real_path(machine.program_on_path({"nvcc"})) != directory->compiler) {
    toolkit.program_directory = under(directory->path, "bin");
    put_first("PATH", {toolkit.program_directory});
  }
  if (reach != ToolkitReach::compiler) {
    append(toolkit.searched_directories, toolkit.real_include_directories);
    append(toolkit.searched_directories, toolkit.real_library_directories);
    put_first("CMAKE_PREFIX_PATH", {directory->path});
    put_first("CMAKE_LIBRARY_PATH", toolkit.link_directories);
    // These serve a `-l` in try_compile and check_library_exists. Set before the languages are enabled, they would
    // become part of what CMake remembers about each compiler.
    if (directory->tree && reach == ToolkitReach::searches_and_trial_links) {
      put_first("LIBRARY_PATH", toolkit.link_directories);
      put_first("LD_RUN_PATH", {directory->library_directory});
    }
    // FindCUDA looks for nvcc here first, and takes all else from beside that.
    if (!directory->compiler.empty() && machine.variable("CUDA_TOOLKIT_ROOT").empty()) {
      put_first("CUDA_TOOLKIT_ROOT", {directory->path});
    }
  }
  return toolkit;
}

} // namespace cuda_pathfinder::core
