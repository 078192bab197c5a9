// A library with all that it loads: its dependencies, and the companions that it opens later.
#pragma once

#include "select/selector.hpp"

namespace cuda_pathfinder::core {

struct Companion {
  std::string file;
  const Piece* owner;
};

struct Linkage {
  Pieces files; ///< each before those that it needs
  std::vector<Companion> companions;
  std::optional<Problem> problem;
};

class Linker {
public:
  explicit Linker(Chooser& chooser) : chooser_(chooser), search_(chooser.search()) {}

  const Linkage& link(const Component& component);

private:
  std::vector<Need> needs_of(const Piece& piece);
  void add_dependency(Linkage& linkage, const Piece& piece, const Need& need);
  void add_companions(Linkage& linkage, const Piece& piece);

  Chooser& chooser_;
  Search& search_;
  std::map<const Component*, Linkage> linkages_;
};

/// The names of the files that a library opens later, for its release.
std::vector<Need> companion_names(const Piece& piece, const Platform& target);
/// Why `user` cannot work with `dependency`, if it cannot.
std::optional<Problem> dependency_mismatch(const Piece& user, const Piece& dependency);
/// `problem`, or with CudaPathfinder_ALLOW_MISMATCH a warning and nothing.
std::optional<Problem> unless_allowed(Search& search, std::optional<Problem> problem);

} // namespace cuda_pathfinder::core
