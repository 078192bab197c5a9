// `doctor`: all that a bug report needs. That is the installs, what is selected from them, and what is wrong.
#pragma once

#include "diagnose/trial_kernel.hpp"

namespace cuda_pathfinder::core {

struct InstallSummary {
  Install* install;
  std::vector<Source> sources; ///< those that lead to it
  Strings releases;            ///< the CUDA releases of its libraries
};

struct Diagnosis {
  const Resolution& resolution;
  std::vector<InstallSummary> installs; ///< in search order, and then those that no source leads to
  std::optional<Failure> old_driver{};
  std::optional<KernelTrial> kernel{}; ///< not set if the user has named components, and not nvcc

  [[nodiscard]] std::vector<NamedFailure> conflicts() const;
};

/// What `doctor` examines if the user names nothing: the whole catalog, with the commonest components as required.
std::vector<RequestedComponent> components_for_doctor();

/// Also adds notes about the driver and the dynamic linker.
Diagnosis diagnose(Inventory& inventory, const Resolution& resolution);

} // namespace cuda_pathfinder::core
