// Everything that a bug report needs: the installs, what wins, and what conflicts.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

struct Diagnosis {
  struct Seen {
    Install* install;
    Strings labels;
    Strings releases;
  };

  std::vector<Seen> installs;
  Resolution answer;
};

Diagnosis diagnose(Inventory& inventory);

} // namespace cuda_pathfinder::core
