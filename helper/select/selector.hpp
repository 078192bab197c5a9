// Selects one file for each component: the first in the search order that passes the version rules.
#pragma once

#include "find/inventory.hpp"
#include "model/cuda_choice.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

/// Exactly one of the two is set.
struct FileOrFailure {
  const Artifact* artifact = nullptr;
  std::optional<Failure> failure;
};

class Selector {
public:
  /// The major and the files in `earlier` are kept. The `preferred` places are tried before the search order.
  Selector(Inventory& inventory, const Selection& earlier, std::vector<Place> preferred = {});

  /// The file for a component. Asking again gives the same answer.
  const FileOrFailure& select(const Component& component, FileKind file_kind);
  /// The file that the search would give now, even if another one is selected already.
  FileOrFailure search_again(const Component& component, FileKind file_kind);

  enum class Next { go_on, stop };
  /// Calls `visit` with each place where a component's file may be, in order.
  void for_each_place(const Component& component, FileKind file_kind, const std::function<Next(const Place&)>& visit);

  [[nodiscard]] const CudaChoice& cuda_choice() const { return cuda_choice_; }
  [[nodiscard]] const Version& cuda() const { return cuda_choice_.cuda; }
  [[nodiscard]] Inventory& inventory() const { return inventory_; }

private:
  std::optional<Rejection> check(const Artifact& candidate);
  std::optional<Place> the_one_install(const Route& route);
  std::vector<Place> with_completing_places(const Place& one, const Component& component);
  std::vector<Place> places_before_search_order(const Component& component, FileKind file_kind);
  bool is_requested_from_root(const Component& component);
  bool root_supplies(const Component& with_root, const Component& component);
  FileOrFailure select_driver(const Component& component);
  const Artifact* find_driver_stub(const Component& component);

  Inventory& inventory_;
  const Selection& earlier_;
  std::vector<Place> preferred_;
  CudaChoice cuda_choice_;
  std::map<const Component*, std::vector<const Component*>, CatalogOrder> dependencies_by_root_;
  /// By the component's position in the catalog.
  std::map<std::pair<std::size_t, FileKind>, FileOrFailure> selected_;
};

} // namespace cuda_pathfinder::core
