// Everything that a bug report needs: the installs, what wins, and what conflicts.
#pragma once

#include "resolve/answer.hpp"

namespace cuda_pathfinder::core {

struct Diagnosis {
  struct Seen {
    Install* install;
    Strings labels;
    Strings releases;
  };

  std::vector<Seen> installs;
  Answer answer;

  /// The problems of what was found, and of what was asked for by name.
  [[nodiscard]] std::vector<NamedProblem> conflicts() const;
};

Diagnosis diagnose(Search& search);

} // namespace cuda_pathfinder::core
