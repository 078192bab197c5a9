#include "run/command_hints.hpp"

#include "base/files.hpp"
#include "drop_in/project_needs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// A shell's command line is one word.
Strings parts_of_command(const Strings& command) {
  Strings parts = command;
  append(parts, split(join(command, " "), " \t\n\"'"));
  return parts;
}

} // namespace

Strings project_paths_of(const Strings& command, const Machine& machine) {
  const std::string& here = machine.working_directory;
  Strings paths;
  bool names_project = false;
  for (const std::string& part : parts_of_command(command)) {
    const bool has_option = starts_with(part, "-C") || starts_with(part, "-S");
    const std::string path = machine.absolute(has_option ? part.substr(2) : part.substr(part.find('=') + 1));
    // The file may be the project's script, as in ../configure.
    const std::string directory = is_file(path) ? parent_of(path) : path;
    if (!path.empty() && is_project_directory(directory)) {
      add_unique(paths, directory);
      names_project = true;
    } else if (is_file(path)) {
      add_unique(paths, path);
    }
  }
  if (!names_project || is_project_directory(here)) {
    add_unique(paths, here);
  }
  // A build directory of Autoconf or Meson nearly always lies in its project.
  if ((is_file(under(here, "config.status")) || is_directory(under(here, "meson-private"))) &&
      is_project_directory(parent_of(here))) {
    add_unique(paths, parent_of(here));
  }
  return paths;
}

Architectures architectures_in_command(const Strings& command) {
  Architectures architectures;
  for (const std::string& part : parts_of_command(command)) {
    if (starts_with(part, "-DCMAKE_CUDA_ARCHITECTURES")) {
      add_all_unique(architectures, architectures_in(parse_cmake_architectures(part.substr(part.find('=') + 1))));
    }
  }
  add_all_unique(architectures, architectures_in_options(command));
  return architectures;
}

bool installs_python_package(const Strings& command) {
  const Strings parts = parts_of_command(command);
  const auto is_installer = [](const std::string& part) {
    return starts_with(name_of(part), "pip") || name_of(part) == "uv";
  };
  const auto has_one_of = [&](const Strings& names) {
    return has_any(names, [&](const std::string& name) { return has(parts, name); });
  };
  return has_any(parts, is_installer) && has_one_of({"install", "sync", "add", "run"}) &&
         !has_one_of({"wheel", "build", "cibuildwheel", "bdist_wheel"});
}

} // namespace cuda_pathfinder::core
