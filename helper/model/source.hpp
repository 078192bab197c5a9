// A source: one step of the search order, such as the active conda environment.
#pragma once

#include "catalog/catalog.hpp"
#include "model/source_kind.hpp"

namespace cuda_pathfinder::core {

struct Source {
  Source(SourceKind source_kind, const Package* source_product = nullptr)
      : kind(source_kind), product(source_product) {}

  /// The label that users see as `FOUND_VIA`, and write in `CudaPathfinder_SOURCES`.
  [[nodiscard]] std::string label() const;
  /// Takes a label in any letter case.
  static std::optional<Source> from_label(std::string_view label);

  bool operator==(const Source& other) const { return kind == other.kind && product == other.product; }
  bool operator!=(const Source& other) const { return !(*this == other); }
  /// Only for use as the key of a map.
  bool operator<(const Source& other) const;

  SourceKind kind;
  const Package* product; ///< set for SourceKind::product_variable
};

/// Every step of the search order, in the order that applies unless the user gives one.
std::vector<Source> default_search_order();
Strings labels_of(const std::vector<Source>& sources);

} // namespace cuda_pathfinder::core
