// Libraries decide, headers follow: the header sets that belong with a chosen file.
#pragma once

#include "select/selector.hpp"

namespace cuda_pathfinder::core {

struct HeaderSets {
  Pieces needed; ///< the component's own first
  Pieces extra;  ///< those that it offers where they are present, such as NVRTC's
  std::optional<Problem> problem;

  [[nodiscard]] Strings directories() const;
};

/// `leader` is the file that the headers must match; without one, the search order picks the main header.
HeaderSets choose_headers(Chooser& chooser, const Component& component, const Piece* leader);

} // namespace cuda_pathfinder::core
