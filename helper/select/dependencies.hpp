// A library with all that it loads: its dependencies, and the companions that it opens while it runs.
#pragma once

#include "select/selector.hpp"

namespace cuda_pathfinder::core {

struct Companion {
  std::string file;
  const Artifact* owner; ///< the library that opens it
};

struct DependencyClosure {
  Artifacts files; ///< the component's own file first, and each file before those that it needs
  std::vector<Companion> companions;
  std::optional<Failure> failure;
};

class DependencyResolver {
public:
  explicit DependencyResolver(Selector& selector) : selector_(selector), inventory_(selector.inventory()) {}

  /// The rule "a target brings all that it loads": selects the component's file, and then what that file needs.
  const DependencyClosure& select_with_dependencies(const Component& component);

private:
  std::vector<Dependency> dependencies_of(const Artifact& library);
  void add_dependency(DependencyClosure& closure, const Artifact& library, const Dependency& dependency);
  void add_companions(DependencyClosure& closure, const Artifact& library, const CompanionName& name);

  Selector& selector_;
  Inventory& inventory_;
  std::map<const Component*, DependencyClosure, CatalogOrder> closures_;
};

} // namespace cuda_pathfinder::core
