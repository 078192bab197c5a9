#include "model/source.hpp"

#include <functional>

namespace cuda_pathfinder::core {

std::string Source::label() const {
  return kind == SourceKind::product_variable ? std::string(product->root_variable) : label_of(kind);
}

std::optional<Source> Source::from_label(std::string_view label) {
  for (const Source& source : default_search_order()) {
    if (equal_ignoring_case(source.label(), label)) {
      return source;
    }
  }
  return std::nullopt;
}

bool Source::operator<(const Source& other) const {
  if (kind != other.kind) {
    return kind < other.kind;
  }
  return std::less<>()(product, other.product);
}

std::vector<Source> default_search_order() {
  std::vector<Source> sources = {SourceKind::component_root, SourceKind::toolkit_root, SourceKind::cuda_compiler,
                                 SourceKind::site_packages,  SourceKind::conda,        SourceKind::prefix_path,
                                 SourceKind::fetched,        SourceKind::system_search};
  for (const Package& package : all_packages()) {
    if (!package.root_variable.empty()) {
      sources.emplace_back(SourceKind::product_variable, &package);
    }
  }
  append(sources, {SourceKind::cuda_path, SourceKind::system_toolkit, SourceKind::default_root});
  return sources;
}

Strings labels_of(const std::vector<Source>& sources) {
  return texts_of(sources, [](const Source& source) { return source.label(); });
}

} // namespace cuda_pathfinder::core
