// The order in which the loader tries installs. docs/loader.md describes it.
#pragma once

#include "loader/locations.hpp"

namespace cuda_pathfinder::run_time {

class Places {
public:
  explicit Places(const Machine& machine);

  /// The interpreter, if this process is a Python; otherwise empty.
  [[nodiscard]] const std::string& python() const { return python_; }
  /// The wheels of that Python or of the active venv, and then the conda environment.
  [[nodiscard]] const Locations& environment() const { return environment_; }
  /// The environment variable that names the only place for a component; empty if there is none.
  [[nodiscard]] std::string root_variable(const ComponentRow& component) const;
  /// Every place for a component, best first.
  [[nodiscard]] Locations for_component(const ComponentRow& component) const;

  /// Where the headers are of the bundle that has a library. Empty if it is in none, or is not one of the target's.
  [[nodiscard]] static Locations headers_of_bundle(const std::string& library);

private:
  void add_built(Locations& locations, const ComponentRow& component, bool named_by_user) const;
  void add_from_variable(Locations& locations, const std::string& variable, SourceKind source) const;
  void add_toolkits_of_machine(Locations& locations, const ComponentRow& component) const;

  const Machine& machine_;
  std::string python_;
  Locations environment_;
  bool environment_is_active_; ///< if not, it is merely that of the Python on PATH
};

} // namespace cuda_pathfinder::run_time
