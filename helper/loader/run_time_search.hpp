// One search from inside a running program: what is loaded, then the environment, then what the build chose.
#pragma once

#include "select/resolve.hpp"

namespace cuda_pathfinder::core {

/// The text of the build's Choice. CMake generates its definition.
extern const char* const build_choice;

constexpr const char* already_loaded_label = "was-already-loaded-from-elsewhere";

class RunTimeSearch {
public:
  /// `cuda` is the release that the process is held to, if any.
  RunTimeSearch(Machine machine, const Wanted& wanted, const Version& cuda, bool tracing);

  [[nodiscard]] Chooser& chooser() { return *chooser_; }
  [[nodiscard]] Linker& linker() { return *linker_; }
  [[nodiscard]] const Notes& notes() const { return notes_; }
  /// A loaded library of another major that would answer to the name of one that is needed; null where there is none.
  const Piece* blocker(const Linkage& linkage);

private:
  void take_loaded(const Component& component, std::vector<const Component*>& seen);
  std::vector<Place> preferred_places(const Choice& built);

  Machine machine_;
  Request request_;
  Notes notes_;
  Choice settled_;
  const Piece* blocker_ = nullptr;
  std::optional<Search> search_;
  std::optional<Chooser> chooser_;
  std::optional<Linker> linker_;
};

} // namespace cuda_pathfinder::core
