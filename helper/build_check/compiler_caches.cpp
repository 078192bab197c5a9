#include "build_check/compiler_caches.hpp"

#include "base/files.hpp"
#include "pin/generated_files.hpp"

namespace cuda_pathfinder::core {

Strings with_tree_told_apart(Strings command, const BuildSettings& settings) {
  const auto nvcc =
      std::find_if(command.begin(), command.end(), [](const std::string& word) { return name_of(word) == "nvcc"; });
  if (nvcc == command.end()) {
    return command;
  }
  const std::string file = *nvcc == "nvcc" ? settings.machine.program_on_path({"nvcc"}) : *nvcc;
  const std::string tree = parent_of(parent_of(file));
  if (!is_within(tree, settings.trees)) {
    return command;
  }
  if (nvcc != command.begin() && name_of(*(nvcc - 1)) == "sccache") {
    const std::string directory = under(settings.work_directory, "for-sccache/" + name_of(tree));
    write_or_throw(under(directory, "tree"), tree + "\n");
    *nvcc = under(directory, "nvcc");
    write_script_or_throw(*nvcc, "#!/bin/sh\n# Written by CudaPathfinder for " + name_of(tree) +
                                     ".\nread -r tree <\"${0%/*}/tree\" && exec \"$tree/bin/nvcc\" \"$@\"\n");
  }
  command.push_back("-DCUDA_PATHFINDER_TOOLKIT=tree_" + name_of(tree));
  return command;
}

} // namespace cuda_pathfinder::core
