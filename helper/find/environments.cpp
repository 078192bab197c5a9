#include "find/environments.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {

Environments follow_active_environments(const Machine& machine, const Environments& previous, const std::string& python,
                                        Notes& notes) {
  const Environments active{machine.path_variable("VIRTUAL_ENV"), machine.path_variable("CONDA_PREFIX")};
  if (!previous.empty()) {
    if (active.empty()) {
      notes.add(note::KeepingEnvironment{previous});
    } else if (active.venv != previous.venv && is_within(python, previous.venv)) {
      // FindPython keeps the interpreter that it found first, and a named Python comes before any environment.
      notes.add(note::PythonOfPreviousEnvironment{active, python});
    } else if (active.venv != previous.venv || active.conda != previous.conda) {
      notes.add(note::FollowingEnvironment{active, previous});
    }
  }
  Environments used = active.empty() ? previous : active;
  for (const std::string& prefix : {used.venv, used.conda}) {
    if (!prefix.empty() && !is_directory(prefix)) {
      notes.add(note::MissingEnvironment{prefix});
    }
  }
  return used;
}

} // namespace cuda_pathfinder::core
