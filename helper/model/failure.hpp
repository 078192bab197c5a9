// Why a component cannot be had, and what mends that.
#pragma once

#include "installs/install.hpp"

namespace cuda_pathfinder::core {

struct Failure {
  enum class Cause { absent, other };

  std::string text;
  Strings refused{};          ///< what was found and not used, each with its reason
  std::string fix{};          ///< where no package mends it, or beside the packages
  Install* install = nullptr; ///< where `wants` should go; null where there is no install yet
  std::vector<MissingPackage> wants{};
  Cause cause = Cause::other;
};

struct NamedFailure {
  std::string name;
  const Failure* problem;
};

/// One screen of lines: each problem, what was refused, and one command for each install that lacks something.
Strings explain(const std::vector<NamedFailure>& problems, const Platform& target);

} // namespace cuda_pathfinder::core
