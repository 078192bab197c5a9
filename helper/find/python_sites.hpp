// A Python's site-packages directories, in its own order, from its files alone.
#pragma once

#include "base/machine.hpp"
#include "base/version.hpp"

namespace cuda_pathfinder::core {

/// pyvenv.cfg, of which at most 64 KiB are read.
struct VenvSettings {
  std::string home;
  Version version;
  bool includes_system_sites = false;
};
VenvSettings parse_venv_settings(std::string_view text);

Strings sites_of_venv(const Machine& machine, const std::string& venv);
/// Nothing where files do not tell, as for a shim or another script.
std::optional<Strings> sites_of_interpreter(const Machine& machine, const std::string& python);
/// Whether the environment changes what any Python will search, as pip's build isolation does.
bool python_is_customised(const Machine& machine);
/// The interpreter of a venv or conda environment; empty where it has none.
std::string interpreter_in(const std::string& prefix);

} // namespace cuda_pathfinder::core
