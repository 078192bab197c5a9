// Leads a file that scikit-build-core installs with a plain install() to NVIDIA's wheels.
//
// Where it is installed is known only then, and a run path cannot grow. So the launcher links it with placeholders,
// which the install script replaces.
#pragma once

#include "model/cmake_variables.hpp"

namespace cuda_pathfinder::core {

/// The entry of a run path that will lead to a directory of site-packages.
std::string wheel_placeholder(const std::string& directory);

/// Where a venv of the same Python as `site` has its site-packages.
std::string site_below_prefix(const std::string& site);

/// Where scikit-build-core collects a wheel's files, and what the project wants in their run paths.
struct WheelLayout {
  WheelLayout() = default;
  /// `prefix` is the one that is being installed into.
  WheelLayout(const CMakeVariables& settings, const std::string& prefix, const Machine& machine);

  bool is_plain_install = false; ///< scikit-build-core is making a wheel, and CudaPathfinder_RPATH is not set
  /// For each directory of the wheel, the ways from where it may be installed to site-packages.
  std::vector<std::pair<std::string, Strings>> ways_to_site;
  Strings own_directories; ///< those of the project's INSTALL_RPATH
  /// Set for an editable install, which never leaves this machine.
  Strings local_directories;
};

/// The run path for `file`, in the place of the one that it was linked with. Not set if that leads neither to a
/// placeholder nor to NVIDIA's libraries on this machine.
std::optional<std::string> run_path_in_wheel(const std::string& file, const std::string& run_path,
                                             const WheelLayout& layout);

} // namespace cuda_pathfinder::core
