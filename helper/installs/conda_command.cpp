#include "installs/conda_command.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {

std::string conda_program(const Machine& machine) {
  if (!machine.variable("CONDA_EXE").empty()) {
    return "conda";
  }
  if (!machine.variable("MAMBA_EXE").empty()) {
    return name_of(machine.path_variable("MAMBA_EXE"));
  }
  for (const char* name : {"conda", "mamba", "micromamba"}) {
    if (!machine.program_on_path({name}).empty()) {
      return name;
    }
  }
  return "conda";
}

bool has_conda_program(const Machine& machine) {
  return !(machine.variable("CONDA_EXE") + machine.variable("MAMBA_EXE") +
           machine.program_on_path({"conda", "mamba", "micromamba"}))
              .empty();
}

std::string conda_install_command(const Machine& machine, const std::string& prefix) {
  std::string command = conda_program(machine) + " install -c conda-forge";
  if (!same_file(prefix, machine.path_variable("CONDA_PREFIX"))) {
    command += " -p " + shell_quote(prefix);
  }
  return command;
}

bool is_pixi_environment(const std::string& prefix) { return ends_with(parent_of(prefix), "/.pixi/envs"); }

std::string pixi_command(const std::string& verb, const std::string& prefix) {
  std::string command =
      "pixi " + verb + " --manifest-path " + shell_quote(without_tail(parent_of(prefix), ".pixi/envs"));
  // What is added to the default feature goes into every environment.
  if (verb != "add" && name_of(prefix) != "default") {
    command += " --environment " + shell_quote(name_of(prefix));
  }
  return command;
}

} // namespace cuda_pathfinder::core
