#include "run/build_systems.hpp"

#include "base/files.hpp"
#include "run/hard_coded.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string text_of_script(const std::string& file) { return read_start(file, 1U << 20U); }

} // namespace

bool sets_own_toolchain_file(const std::string& project_directory) {
  const std::string text = lower(text_of_script(under(project_directory, "CMakeLists.txt")));
  return contains(join(split(text, " \t\r\n"), ""), "set(cmake_toolchain_file");
}

void lead_scikit_build(RunVariables& variables, const Strings& project_paths, const Machine& machine) {
  const std::string script = with_variables(machine, variables.changes).variable(cmake_script_variable);
  const auto is_its_project = [](const std::string& path) {
    return contains(text_of_script(under(path, "pyproject.toml")), "scikit");
  };
  // A Makefile may have a default of its own for that variable.
  const std::string own = machine.variable("CMAKE_ARGS");
  if (!script.empty() && shell_quote(script) == script && (!own.empty() || has_any(project_paths, is_its_project))) {
    variables.set("CMAKE_ARGS", std::string(trim(own + " -C" + script)));
  }
}

// Make takes the variables in MAKEFLAGS as it takes those on its command line.
std::string lead_make(RunVariables& variables, const Strings& makefiles, const std::string& toolkit, const Machine& machine) {
  const std::string own = machine.variable("MAKEFLAGS");
  Strings assignments;
  for (const auto& [name, twin] : twins_for_make(texts_of(makefiles, text_of_script), toolkit, with_variables(machine, variables.changes))) {
    if (!contains(own, name + "=")) {
      assignments.push_back(join({name, twin}, "="));
    }
  }
  if (assignments.empty()) {
    return {};
  }
  variables.set("MAKEFLAGS", own + " " + join(assignments, " "));
  return "note: In place of the Makefile's own path, Make gets " + printable(join(assignments, " ")) + "\n";
}

} // namespace cuda_pathfinder::core
