// A source: one step of the search order, such as the active conda environment.
#pragma once

#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

enum class SourceKind {
  component_root,
  toolkit_root,
  cuda_compiler,
  site_packages,
  conda,
  prefix_path,
  fetched, ///< the wheels that we have fetched into our cache for this build
  system_search,
  product_variable, ///< such as CUDNN_PATH; the catalog names these
  cuda_path,
  system_toolkit, ///< the toolkit around the cudart that the dynamic linker finds
  default_root,

  // These two are not steps of the search order.
  already_loaded, ///< the run-time loader found the file in its own process
  not_searched,   ///< the file was examined for another reason, such as being in a program's run path
};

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
