// One search from inside a running program: what is loaded, then the environment, then what the build chose.
#pragma once

#include "catalog/file_names.hpp"
#include "report/failure_message.hpp"
#include "report/note_message.hpp"
#include "report/terms.hpp"
#include "select/resolve.hpp"

namespace cuda_pathfinder::core {

/// The text of the build's Selection. CMake generates its definition.
extern const char* const build_selection;

class RunTimeSearch {
public:
  /// `cuda` is the release that the process is held to, if any.
  RunTimeSearch(Machine machine, const RequestedComponent& wanted, const Version& cuda, bool tracing);

  [[nodiscard]] Selector& selector() { return *selector_; }
  [[nodiscard]] DependencyResolver& linker() { return *linker_; }
  [[nodiscard]] const Notes& notes() const { return notes_; }
  /// A loaded library of another major that would answer to the name of one that is needed; null where there is none.
  const Artifact* blocker(const DependencyClosure& linkage);

private:
  void take_loaded(const Component& component, std::vector<const Component*>& seen);
  std::vector<Place> preferred_places(const Selection& built);

  Machine machine_;
  Request request_;
  Notes notes_;
  Selection settled_;
  const Artifact* blocker_ = nullptr;
  std::optional<Inventory> inventory_;
  std::optional<Selector> selector_;
  std::optional<DependencyResolver> linker_;
};

} // namespace cuda_pathfinder::core
