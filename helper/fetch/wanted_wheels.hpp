// Works out which wheels a search lacks.
//
// That includes the libraries that one opens only for some calls, as cuFFT opens nvJitLink and NVRTC, since it would
// else open the machine's. A library with version numbers of its own, such as cuBLAS, gets the version that NVIDIA's
// cuda-toolkit wheel names for the release.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

struct WantedWheel {
  MissingPackage package; ///< its CUDA release has at least a major
  Platform platform;      ///< the build machine's for a tool and its parts
  Fetching fetching;
  Version version{};          ///< set if a library is there already, and only its own headers are missing
  bool is_from_conda = false; ///< no wheel has it, and it comes with the nvcc of CUDA 12
};

/// What the wheels that a build has fetched so far amount to.
struct FetchedSoFar {
  Version release;          ///< unknown if none of them states it
  bool has_runtime = false; ///< so they are a CUDA of their own, and do not merely complete another
};

/// Whether the search order reaches a file only after the fetched wheels: it is merely what the machine happens to
/// have.
bool is_from_machine(const Artifact& file);

/// Whether fetching wheels would mend a failure.
bool can_be_fetched(Inventory& inventory, const Resolution& resolution, const Failure& failure);

/// The wheels to add, once each and in the order in which to get them: one that states its CUDA release comes first.
std::vector<WantedWheel> wanted_wheels(Inventory& inventory, const Resolution& resolution, const FetchedSoFar& fetched);

/// The files that the search has chosen, also for a component that lacks other files. No stub is among them.
Artifacts chosen_files(const Resolution& resolution);
/// Those of them that are the toolkit's, and of a known release.
Artifacts chosen_toolkit_files(const Resolution& resolution);

} // namespace cuda_pathfinder::core
