// One search from inside a running program. It prefers what is loaded already, then the active environment, and then
// what the build selected. docs/loader.md gives the exact order.
#pragma once

#include "select/resolve.hpp"

namespace cuda_pathfinder::core {

/// The text of the build's Selection. cmake/loader.cmake generates the definition.
extern const char* const build_selection;

class RunTimeSearch {
public:
  /// `process_cuda` is the release of the first library that the loader has loaded, if any. It applies if the build
  /// selected none.
  RunTimeSearch(Machine machine, const RequestedComponent& requested, const Version& process_cuda, bool tracing);
  RunTimeSearch(const RunTimeSearch&) = delete;
  RunTimeSearch& operator=(const RunTimeSearch&) = delete;
  ~RunTimeSearch() = default;

  /// The requested component's file with its dependencies. Its headers are not looked for.
  const DependencyClosure& select_files();
  /// The requested component with its headers.
  ResolvedComponent select_with_headers();
  /// A loaded library of another major that has the SONAME of one that is needed. The dynamic linker would use it
  /// instead of the right one. Null if there is none.
  const Artifact* conflicting_library(const DependencyClosure& closure);

  [[nodiscard]] const Version& cuda() const { return selector_->cuda(); }
  [[nodiscard]] const Platform& platform() const { return machine_.target; }
  [[nodiscard]] const Notes& notes() const { return notes_; }

private:
  void adopt_loaded_copy(const Component& component);
  void adopt_loaded_libraries(const Component& component, std::vector<const Component*>& visited);
  std::vector<Place> places_of(const std::vector<SelectedFile>& files);
  std::vector<Place> preferred_places(const Selection& built);

  Machine machine_;
  Request request_;
  Notes notes_;
  /// The process's major, and the libraries that it has loaded. The search must keep to these.
  Selection in_process_;
  const Artifact* conflicting_library_ = nullptr;
  // These refer to the members above, so they are made once those are complete.
  std::optional<Inventory> inventory_;
  std::optional<Selector> selector_;
  std::optional<DependencyResolver> dependencies_;
};

} // namespace cuda_pathfinder::core
