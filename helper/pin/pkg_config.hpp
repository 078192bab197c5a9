// A build plan as the arguments of one compile command and one link command, in a .pc file.
#pragma once

#include "pin/build_plan.hpp"

namespace cuda_pathfinder::core {

struct PkgConfigFile {
  std::string text;
  std::optional<Failure> failure; ///< set in its place if a path would not stay text
};

PkgConfigFile pkg_config_file(const Inventory& inventory, const Resolution& resolution, const BuildPlan& plan,
                              GeneratedFiles& generated);

} // namespace cuda_pathfinder::core
