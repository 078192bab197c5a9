// Everything that a bug report needs: the installs, what wins, and what conflicts.
#pragma once

#include "catalog/file_names.hpp"
#include "report/failure_message.hpp"
#include "report/note_message.hpp"
#include "report/terms.hpp"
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
