// Writes the source file that a project compiles as its run-time loader. loader/table.hpp describes its data.
#pragma once

#include "base/machine.hpp"
#include "model/selection.hpp"

namespace cuda_pathfinder::core {

struct LoaderSettings {
  Platform target;
  Selection selection;          ///< without files, if the program must name no path of the build machine
  std::vector<int> cuda_majors; ///< newest first; if empty, the selection's, or else any
  bool is_in_wheel = false;
};

std::string loader_source(const LoaderSettings& settings);

} // namespace cuda_pathfinder::core
