#include "cli/build_flags.hpp"

namespace cuda_pathfinder::core {

Strings run_path_in_flags(const Strings& flags) {
  Strings for_linker;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const std::string& flag = flags[index];
    Strings parts;
    if (flag == "-Xlinker" && index + 1 < flags.size()) {
      parts = {flags[++index]};
    } else if (starts_with(flag, "-Wl,") || starts_with(flag, "LINKER:")) {
      parts = split(flag.substr(flag.find_first_of(",:") + 1), ",");
    }
    for_linker.insert(for_linker.end(), parts.begin(), parts.end());
  }
  Strings directories;
  for (std::size_t index = 0; index < for_linker.size(); ++index) {
    const std::string flag = for_linker[index].substr(starts_with(for_linker[index], "--") ? 1 : 0);
    std::string list;
    if ((flag == "-rpath" || flag == "-R") && index + 1 < for_linker.size()) {
      list = for_linker[++index];
    } else if (starts_with(flag, "-rpath=") || starts_with(flag, "-R")) {
      list = flag.substr(starts_with(flag, "-R") ? 2 : 7);
    }
    add_all_unique(directories, split(list, ":"));
  }
  return directories;
}

Strings includes_in_flags(const Strings& flags) {
  Strings directories;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    if (flags[index] == "-I" && index + 1 < flags.size()) {
      directories.push_back(flags[++index]);
    } else if (starts_with(flags[index], "-I") && flags[index].size() > 2) {
      directories.push_back(flags[index].substr(2));
    }
  }
  return directories;
}

} // namespace cuda_pathfinder::core
