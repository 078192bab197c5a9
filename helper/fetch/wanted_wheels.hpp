// Works out which wheels a search lacks.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

struct WantedWheel {
  MissingPackage package; ///< its CUDA release has at least a major
  Platform platform;      ///< the build machine's for a tool and its parts
  Fetching fetching;
  Version version{}; ///< set if a library is there already, and only its own headers are missing
};

/// Whether fetching wheels would mend a failure.
bool can_be_fetched(Inventory& inventory, const Resolution& resolution, const Failure& failure);

/// The wheels to add, once each and in the order in which to get them: one that states its CUDA release comes first.
/// `fetched_release` is that of the wheels which the build has already; unknown if there is none.
std::vector<WantedWheel> wanted_wheels(Inventory& inventory, const Resolution& resolution,
                                       const Version& fetched_release);

/// The toolkit's files of a known release that the search has chosen, also for a component that lacks other files.
Artifacts chosen_toolkit_files(const Resolution& resolution);

} // namespace cuda_pathfinder::core
