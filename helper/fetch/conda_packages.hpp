// The compilers that no wheel has, and that come from a conda channel. Each is a few packages without their
// dependencies, and one entry of the cache.
#pragma once

#include "fetch/requirements.hpp"
#include "installs/install.hpp"

namespace cuda_pathfinder::core {

struct CondaPackages {
  std::string name; ///< that of the cache's entry
  Version version;  ///< the numbers that each package's version starts with
  Strings packages; ///< the first gives the entry its version

  /// Such as `cuda-nvcc-tools=12.8`.
  [[nodiscard]] std::string text() const { return packages.front() + "=" + version.text(); }
};

constexpr const char* conda_nvcc_entry = "cuda-nvcc-tools";

/// nvcc of a release of CUDA 12, and the static runtimes and CCCL if that release's wheels lack them.
CondaPackages nvcc_packages(const Version& release, const Platform& host);
/// GCC for C++, without a C library or a linker.
CondaPackages gcc_packages(int major, const Platform& host);

/// Whether a file that no wheel has comes with nvcc_packages().
bool comes_with_conda_nvcc(const MissingPackage& missing, const Machine& machine);

/// Whether a package is one of nvcc_packages(), and not of gcc_packages().
bool is_part_of_conda_nvcc(const std::string& package);

} // namespace cuda_pathfinder::core
