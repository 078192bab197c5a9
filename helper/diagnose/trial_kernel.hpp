// `doctor` builds a kernel as a project under the drop-in would, and runs it if there is a GPU.
#pragma once

#include "select/find_run.hpp"

namespace cuda_pathfinder::core {

struct KernelTrial {
  std::string summary; ///< a sentence that says how far it got
  bool has_compiled = false;
  bool has_run = false;
  std::optional<Failure> failure{};
  std::unique_ptr<FindRun> search{}; ///< the failure points into it
};

/// `request` is that of `doctor`. Adds to `notes`.
KernelTrial try_kernel(const Machine& machine, Request request, Notes& notes);

} // namespace cuda_pathfinder::core
