#include "cli/build_flags.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The arguments that the compiler driver passes on to the linker.
Strings arguments_for_linker(const Strings& flags) {
  Strings arguments;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const std::string& flag = flags[index];
    if (flag == "-Xlinker" && index + 1 < flags.size()) {
      arguments.push_back(flags[++index]);
    } else if (starts_with(flag, "-Wl,") || starts_with(flag, "LINKER:")) {
      append(arguments, split(flag.substr(flag.find_first_of(",:") + 1), ","));
    }
  }
  return arguments;
}

} // namespace

Strings run_path_in_flags(const Strings& flags) {
  const Strings arguments = arguments_for_linker(flags);
  Strings directories;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    std::string option = arguments[index];
    // The linker takes a long option with one dash or with two.
    if (starts_with(option, "--")) {
      option.erase(0, 1);
    }
    std::string list;
    if ((option == "-rpath" || option == "-R") && index + 1 < arguments.size()) {
      list = arguments[++index];
    } else if (starts_with(option, "-rpath=")) {
      list = option.substr(option.find('=') + 1);
    } else if (starts_with(option, "-R")) {
      list = option.substr(2);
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
