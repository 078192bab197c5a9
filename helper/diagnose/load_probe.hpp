// `find --load`: loads each library and asks it for its version. That happens in a child process, which may crash or
// hang without taking the search with it.
#pragma once

#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

/// The command by which this program starts itself as that child. It is not meant for users.
constexpr std::string_view load_probe_command = "load-probe";

/// One of the two is set.
struct LoadProbe {
  std::string version;
  std::string error;
};

/// By the name of the component.
using LoadProbes = std::map<std::string, LoadProbe>;

/// In the parent. `helper` is the path of this program.
LoadProbes probe_libraries(const Resolution& resolution, const Machine& machine, const std::string& helper);
/// In the child. The arguments are the component's name and the files to load, with its own library last.
/// Returns false if the arguments are not of that form.
bool run_load_probe(const Strings& arguments);

} // namespace cuda_pathfinder::core
