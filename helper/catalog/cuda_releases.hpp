// The table of CUDA releases: what each one's compiler accepts and makes, and which driver came with it.
//
// It serves to choose a release that is not installed yet, and to judge a driver by its number. An installed compiler
// is judged by what it does. The test `the_table_of_releases_agrees_with_real_compilers` compares the two.
#pragma once

#include "base/version.hpp"
#include "catalog/architecture.hpp"

namespace cuda_pathfinder::core {

struct CudaRelease {
  Version number;
  int driver;         ///< the first branch of the Linux driver that reads its PTX
  Version ptx;        ///< the version of the PTX that it writes
  int newest_gcc = 0; ///< 0 if the release is never chosen, since there are no wheels of it
  int newest_clang = 0;

  [[nodiscard]] bool compiles_for(const Architecture& architecture) const;
  [[nodiscard]] bool compiles_for_all(const Architectures& architectures) const;
};

/// Newest first.
const std::vector<CudaRelease>& cuda_releases();
/// Null if the table does not have it.
const CudaRelease* release_numbered(const Version& number);
/// The oldest release that compiles for a GPU; unknown if the table does not go back that far, or lacks the GPU.
Version first_release_for(int gpu);

/// The newest release whose PTX a driver such as 580.65.06 reads. For a driver that is newer than the table, this is
/// only a lower bound. Unknown for one that is older.
Version release_of_driver(const Version& driver);
/// The first release that writes PTX of this version.
Version release_of_ptx(const Version& ptx);
/// As in "driver 595 or later".
std::string describe_driver_for(const Version& release);

} // namespace cuda_pathfinder::core
