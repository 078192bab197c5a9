#include "find/environments.hpp"

#include "base/files.hpp"
#include "messages/note_message.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Whether the user has activated nothing new. Many shells have conda's base environment active from their start.
bool is_only_the_usual_shell(const Machine& machine, const Environments& active, const Environments& previous) {
  if (active.empty()) {
    return true;
  }
  if (!active.venv.empty() || (active.conda == previous.conda && previous.venv.empty())) {
    return false;
  }
  return active.conda == previous.conda || machine.variable("CONDA_DEFAULT_ENV") == "base" ||
         is_directory(under(active.conda, "condabin"));
}

} // namespace

Environments follow_active_environments(const Machine& machine, const Environments& previous, const std::string& python,
                                        Notes& notes) {
  const Environments active{machine.path_variable("VIRTUAL_ENV"), machine.path_variable("CONDA_PREFIX")};
  const bool keeps_previous = !previous.empty() && is_only_the_usual_shell(machine, active, previous);
  if (!previous.empty()) {
    if (keeps_previous) {
      notes.mention(note::keeping_environment(previous, active.conda));
    } else if (active.venv != previous.venv && is_within(python, previous.venv)) {
      // FindPython keeps the interpreter that it found first, and a named Python comes before any environment.
      notes.warn(note::python_of_previous_environment(active, python));
    } else if (active.venv != previous.venv || active.conda != previous.conda) {
      notes.mention(note::following_environment(active, previous));
    }
  }
  Environments used = keeps_previous ? previous : active;
  for (const std::string& prefix : {used.venv, used.conda}) {
    if (!prefix.empty() && !is_directory(prefix)) {
      notes.warn(note::missing_environment(prefix));
    }
  }
  return used;
}

} // namespace cuda_pathfinder::core
