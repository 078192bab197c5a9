// `run` leads a command to one CUDA through environment variables, and notes each change in further variables. The
// drop-in and the launcher lead their own way, so they undo those changes. What they make then works without `run`.
#pragma once

#include "base/machine.hpp"

namespace cuda_pathfinder::core {

/// Names the script that gives a CMake the drop-in. It is set for all that is below `run`.
constexpr const char* cmake_script_variable = "CUDA_PATHFINDER_CMAKE_SCRIPT";
/// Names the directory in which the wrappers look for the records of objects.
constexpr const char* object_records_variable = "CUDA_PATHFINDER_OBJECT_RECORDS";

class RunVariables {
public:
  explicit RunVariables(const Machine& machine) : machine_(machine) {}

  void set(const std::string& name, const std::string& value);
  /// For a variable like PATH.
  void put_first(const std::string& name, const Strings& directories);

  Variables changes;

private:
  const Machine& machine_;
};

/// The changes that undo those of `run`, apart from the variables in `kept`. An empty value removes a variable.
Variables changes_to_leave_run(const Machine& machine, const Strings& kept = {});

Machine with_variables(Machine machine, const Variables& changes);

} // namespace cuda_pathfinder::core
