// An exported package names our targets. For a user who lacks CudaPathfinder, its config file defines stand-ins of
// those names from the toolkit that FindCUDAToolkit finds. cmake/cmake_package/config_code.cmake.in has that code.
#pragma once

#include "base/text.hpp"
#include "base/version.hpp"

namespace cuda_pathfinder::core {

/// Our targets are named without `CudaPathfinder::`.
struct ExportedPackage {
  Strings passed_on;                  ///< the targets that its users get
  Strings linked_by_shared_libraries; ///< those that its shared libraries link, privately too
  Version cuda;                       ///< the release that it is compiled with, if it has one
  bool is_pinned = false;             ///< also after it is installed
  bool is_for_windows = false;
};

struct Fallback {
  std::string needed_cuda;     ///< in words
  std::string version_pattern; ///< for the toolkit's version, which must also be no older than the package's
  std::string stand_ins;       ///< the calls of `_cuda_pathfinder_stand_in`
};

/// Not set if no toolkit can serve the package. Throws UsageError if a target is unknown.
std::optional<Fallback> fallback_for(const ExportedPackage& package);

} // namespace cuda_pathfinder::core
