// The rules between packages of which one reads what the other writes.
#pragma once

#include "catalog/package.hpp"

namespace cuda_pathfinder::core {

/// The consumer cannot read what a producer of a later release writes.
struct ReleaseRule {
  std::string_view producer; ///< the name of a package
  std::string_view consumer; ///< likewise
  std::string_view product;  ///< what passes between them, for messages
};

const std::vector<ReleaseRule>& release_rules();

} // namespace cuda_pathfinder::core
