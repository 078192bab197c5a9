// Selects the headers that belong with a selected file.
#pragma once

#include "select/selector.hpp"

namespace cuda_pathfinder::core {

/// A header set is the headers of one component. Its main header stands for all of them.
struct HeaderSets {
  Artifacts required; ///< the component's own first, then those that it includes
  Artifacts optional; ///< those that are added where they are installed, such as the runtime's for NVRTC
  std::optional<Failure> failure;

  /// The include directories of all the sets, in that order.
  [[nodiscard]] Strings directories() const;
};

/// The rule "libraries decide, headers follow": takes each header set from the install of `library`, or else from
/// another install of the same release. If `library` is null, the search order selects the component's own header.
HeaderSets select_headers(Selector& selector, const Component& component, const Artifact* library);

} // namespace cuda_pathfinder::core
