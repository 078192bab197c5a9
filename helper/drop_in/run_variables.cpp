#include "drop_in/run_variables.hpp"

#include "drop_in/project_toolkit.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* value_of_run = "CUDA_PATHFINDER_SET_";
constexpr const char* value_before_run = "CUDA_PATHFINDER_WAS_";
constexpr const char* directories_of_run = "CUDA_PATHFINDER_ADDED_";

} // namespace

void RunVariables::set(const std::string& name, const std::string& value) {
  changes[name] = changes[value_of_run + name] = value;
  changes[value_before_run + name] = machine_.variable(name);
}

void RunVariables::put_first(const std::string& name, const Strings& directories) {
  if (!directories.empty()) {
    changes[name] = with_first_directories(machine_, name, directories);
    changes[directories_of_run + name] = join(directories, ":");
  }
}

Variables changes_to_leave_run(const Machine& machine, const Strings& kept) {
  Variables changes;
  for (const auto& [note, value] : machine.variables) {
    const bool is_list = starts_with(note, directories_of_run);
    if (!is_list && !starts_with(note, value_of_run)) {
      continue;
    }
    const std::string name = note.substr(std::string_view(is_list ? directories_of_run : value_of_run).size());
    if (has(kept, name)) {
      continue;
    }
    changes[note] = "";
    if (is_list) {
      changes[name] = without_directories(machine, name, split(value, ":"));
      continue;
    }
    changes[value_before_run + name] = "";
    // The build may have given it a value of its own since.
    if (machine.variable(name) == value) {
      changes[name] = machine.variable(value_before_run + name);
    }
  }
  return changes;
}

Machine with_variables(Machine machine, const Variables& changes) {
  for (const auto& [name, value] : changes) {
    machine.variables[name] = value;
    if (value.empty()) {
      machine.variables.erase(name);
    }
  }
  return machine;
}

} // namespace cuda_pathfinder::core
