#include "cmake_package/stand_ins.hpp"

#include "base/usage_error.hpp"
#include "messages/cmake_syntax.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {
namespace {

/// What a stand-in links, as pairs of a keyword and a name. Each library comes before those that it needs.
struct StandInLinks {
  Strings pairs;
  Strings system_libraries;
};

// Most targets of FindCUDAToolkit would not do: some bring the driver, and some lack what a static library needs.
void add_links(const Component& component, bool is_optional, bool is_for_windows, StandInLinks& links) {
  if (component.kind == ComponentKind::driver && !component.cuda_toolkit_target.empty()) {
    append(links.pairs, Strings{"TARGET", "CUDA::" + std::string(component.cuda_toolkit_target)});
  } else if (component.is_linked()) {
    append(links.pairs, Strings{is_optional ? "OPTIONAL" : "LIBRARY", std::string(component.file_stem)});
  }
  for (const std::string_view name :
       is_for_windows ? component.windows_system_libraries : component.linux_system_libraries) {
    add_unique(links.system_libraries, std::string(name));
  }
  for (const Dependency& dependency : component.dependencies) {
    add_links(dependency.component(), is_optional || dependency.optional, is_for_windows, links);
  }
}

} // namespace

std::string stand_in_commands(const Strings& names, bool is_for_windows) {
  std::string calls;
  for (const std::string& name : names) {
    const std::optional<RequestedComponent> requested = RequestedComponent::parse(name);
    if (!requested) {
      throw UsageError("CudaPathfinder::" + name + " is not one of CudaPathfinder's targets.");
    }
    StandInLinks links;
    if (!requested->headers_only) {
      add_links(*requested->component, /*is_optional=*/false, is_for_windows, links);
    }
    Strings arguments{name, cmake_literal(std::string(requested->component->header))};
    append(arguments, links.pairs);
    for (const std::string& library : links.system_libraries) {
      append(arguments, Strings{"SYSTEM", library});
    }
    calls += cmake_command("_cuda_pathfinder_stand_in", arguments);
  }
  return calls;
}

} // namespace cuda_pathfinder::core
