#include "cmake_package/stand_ins.hpp"

#include "base/usage_error.hpp"
#include "catalog/catalog.hpp"
#include "messages/cmake_syntax.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Adds the libraries that the component's target links, each before those that it needs.
void add_linked_libraries(const Component& component, std::vector<const Component*>& libraries) {
  if (component.is_linked()) {
    libraries.push_back(&component);
  }
  for (const Dependency& dependency : component.dependencies) {
    if (!dependency.optional) {
      add_linked_libraries(dependency.component(), libraries);
    }
  }
}

} // namespace

std::string stand_in_commands(const Strings& names) {
  std::string commands;
  for (const std::string& name : names) {
    if (name == loader_component_name) {
      commands +=
          cmake_command("set", {"_cuda_pathfinder_problem", cmake_literal("only CudaPathfinder has its loader")});
      continue;
    }
    const std::optional<RequestedComponent> requested = RequestedComponent::parse(name);
    if (!requested) {
      throw UsageError("CudaPathfinder::" + name + " is not one of CudaPathfinder's targets.");
    }
    const Component& component = *requested->component;
    Strings arguments{name, cmake_literal(std::string(component.header))};
    std::vector<const Component*> libraries;
    if (!requested->headers_only) {
      add_linked_libraries(component, libraries);
    }
    for (const Component* library : libraries) {
      arguments.push_back("CUDA::" + std::string(library->cuda_toolkit_target));
      arguments.emplace_back(library->file_stem);
    }
    commands += cmake_command("_cuda_pathfinder_stand_in", arguments);
  }
  return commands;
}

} // namespace cuda_pathfinder::core
