// Libraries decide, headers follow: the header sets that belong with a chosen file.
#pragma once

#include "select/selector.hpp"

namespace cuda_pathfinder::core {

struct HeaderSets {
  Artifacts needed; ///< the component's own first
  Artifacts extra;  ///< those that it offers where they are present, such as NVRTC's
  std::optional<Failure> problem;

  [[nodiscard]] Strings directories() const;
};

/// `leader` is the file that the headers must match; without one, the search order picks the main header.
HeaderSets choose_headers(Selector& selector, const Component& component, const Artifact* leader);

} // namespace cuda_pathfinder::core
