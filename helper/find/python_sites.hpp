// Works out a Python's site-packages directories from its files, without running it. They are in Python's own order.
#pragma once

#include "base/machine.hpp"
#include "base/version.hpp"

namespace cuda_pathfinder::core {

/// What a venv's pyvenv.cfg says.
struct VenvSettings {
  std::string home;
  Version version;
  bool includes_system_sites = false;
};
VenvSettings parse_venv_settings(std::string_view text);

/// A directory that a .pth file adds to Python's path.
struct PathEntry {
  std::string directory;
  bool is_site; ///< its own .pth files count too
};
std::vector<PathEntry> parse_path_file(std::string_view text);

/// Whether a directory has NVIDIA's wheels. One that a .pth file or PYTHONPATH names counts only then.
using WheelTest = bool (*)(const std::string& directory);

Strings sites_of_venv(const Machine& machine, const std::string& venv, WheelTest holds_wheels);
/// Not set if the files do not tell, as when `python` is a version manager's shim or another script.
std::optional<Strings> sites_of_interpreter(const Machine& machine, const std::string& python, WheelTest holds_wheels);
/// The directories in PYTHONPATH that hold NVIDIA's wheels. Any Python searches those first.
Strings sites_on_python_path(const Machine& machine, WheelTest holds_wheels);
/// The conda environment that an interpreter is part of; empty if there is none, or if it is a venv's.
std::string conda_environment_of(const std::string& python);
/// Whether the environment changes what any Python will search, as pip's build isolation does.
bool python_is_customised(const Machine& machine);
/// The interpreter of a venv or conda environment; empty if it has none.
std::string interpreter_in(const std::string& prefix);
/// The interpreter of the first of these environments that has one, or else the one on PATH.
std::string python_of(const Machine& machine, const Strings& environments);
/// The same for the active venv and conda environment.
std::string active_python(const Machine& machine);

} // namespace cuda_pathfinder::core
