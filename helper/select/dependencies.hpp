// A library with all that it loads: its dependencies, and the companions that it opens later.
#pragma once

#include "select/selector.hpp"

namespace cuda_pathfinder::core {

struct Companion {
  std::string file;
  const Artifact* owner;
};

struct DependencyClosure {
  Artifacts files; ///< each before those that it needs
  std::vector<Companion> companions;
  std::optional<Failure> problem;
};

class DependencyResolver {
public:
  explicit DependencyResolver(Selector& selector) : selector_(selector), inventory_(selector.inventory()) {}

  const DependencyClosure& link(const Component& component);

private:
  std::vector<Dependency> needs_of(const Artifact& artifact);
  void add_dependency(DependencyClosure& linkage, const Artifact& artifact, const Dependency& need);
  void add_companions(DependencyClosure& linkage, const Artifact& artifact);

  Selector& selector_;
  Inventory& inventory_;
  std::map<const Component*, DependencyClosure> linkages_;
};

/// Why `user` cannot work with `dependency`, if it cannot.
std::optional<Failure> dependency_mismatch(const Artifact& user, const Artifact& dependency);
/// `problem`, or with CudaPathfinder_ALLOW_MISMATCH a warning and nothing.
std::optional<Failure> unless_allowed(Inventory& inventory, std::optional<Failure> problem);

} // namespace cuda_pathfinder::core
