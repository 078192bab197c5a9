#include "find/environments.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string environment_names(const std::string& venv, const std::string& conda) {
  return venv + (venv.empty() || conda.empty() ? "" : " and ") + conda;
}

} // namespace

void follow_environments(const Machine& machine, Hints& hints, Notes& notes) {
  const std::string before = environment_names(hints.venv, hints.conda);
  const std::string venv = machine.path_variable("VIRTUAL_ENV");
  const std::string conda = machine.path_variable("CONDA_PREFIX");
  const std::string active = environment_names(venv, conda);
  if (!active.empty()) {
    // FindPython keeps the interpreter that it found first, and a named Python comes before any environment.
    if (!hints.venv.empty() && hints.venv != venv && is_within(hints.python, hints.venv)) {
      notes.warn("The active environment is " + active + ", but Python_EXECUTABLE is still " + hints.python +
                 ", whose wheels come first. To follow the environment, configure with --fresh.");
    } else if (!before.empty() && before != active) {
      notes.notice("Following the active environment " + active + "; the last configure used " + before + ".");
    }
    hints.venv = venv;
    hints.conda = conda;
  } else if (!before.empty()) {
    notes.notice("No environment is active; keeping " + before + ". To forget it, configure with --fresh.");
  }
  for (const std::string* prefix : {&hints.venv, &hints.conda}) {
    if (!prefix->empty() && !is_directory(*prefix)) {
      notes.warn("The environment " + *prefix + " does not exist, so nothing was found in it.");
    }
  }
}

} // namespace cuda_pathfinder::core
