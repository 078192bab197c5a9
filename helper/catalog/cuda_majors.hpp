// The table of CUDA majors: how each differs from the usual patterns of names.
//
// A major that is newer than the table is still found and used. It is expected to be packaged like the newest entry.
#pragma once

#include "catalog/package.hpp"

namespace cuda_pathfinder::core {

/// The SONAME versions of one package's libraries in one CUDA major, newest first.
struct SonameVersions {
  std::string_view package;
  Names versions;
};

struct CudaMajor {
  int number = 0;
  /// The oldest Linux driver on which programs of this major run.
  int oldest_driver = 0;
  /// The toolkit's wheels have names that end in the major, such as `nvidia-cublas-cu12`, and a directory each.
  bool toolkit_wheels_have_suffix = false;
  /// NVIDIA's `cuda-toolkit` wheel exists. It knows which version of each math library belongs to a release.
  bool has_toolkit_metapackage = true;
  /// The packages whose SONAMEs end in something other than the number of this major.
  std::vector<SonameVersions> unusual_sonames;
  Names absent_packages;
  /// The first release of this major whose toolkit has wheels for Arm.
  Version first_arm_wheels;
};

/// Newest first.
const std::vector<CudaMajor>& cuda_majors();
inline int newest_known_major() { return cuda_majors().front().number; }
/// The table's entry for a major. For a major that the table lacks, this is the nearest entry.
const CudaMajor& nearest_known_major(int major);

} // namespace cuda_pathfinder::core
