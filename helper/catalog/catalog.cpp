#include "catalog/catalog.hpp"

#include "base/spelling.hpp"
#include "catalog/builder.hpp"

#include <stdexcept>

namespace cuda_pathfinder::core {
namespace {

struct CatalogData {
  CatalogBuilder entries;
  std::vector<Component> components;

  CatalogData() {
    catalog_entries::add_toolkit_entries(entries);
    catalog_entries::add_utility_entries(entries);
    catalog_entries::add_math_entries(entries);
    catalog_entries::add_product_entries(entries);

    // Libraries come first, because every other kind of file is selected to match them.
    components.reserve(entries.components.size());
    for (const ComponentKind kind : {ComponentKind::library, ComponentKind::driver, ComponentKind::static_library,
                                     ComponentKind::headers, ComponentKind::bitcode, ComponentKind::tool}) {
      for (Component& component : entries.components) {
        if (component.kind == kind) {
          component.position = components.size();
          components.push_back(std::move(component));
        }
      }
    }
  }
};

const CatalogData& catalog_data() {
  static const CatalogData data;
  return data;
}

} // namespace

bool Releases::has(const Version& cuda) const {
  constexpr int newest = 999;
  const Version release =
      cuda.has_minor() ? cuda.release() : Version{cuda.known() ? cuda.major_number() : newest, newest};
  return !(release < first) && (!end.known() || release < end);
}

const Component& Dependency::component() const { return component_named(name); }

FileKind Component::file_kind() const {
  switch (kind) {
  case ComponentKind::static_library:
    return FileKind::static_library;
  case ComponentKind::headers:
    return FileKind::header;
  case ComponentKind::bitcode:
    return FileKind::bitcode;
  case ComponentKind::tool:
    return FileKind::tool;
  default:
    return FileKind::library;
  }
}

const std::vector<Component>& catalog() { return catalog_data().components; }

const std::deque<Package>& all_packages() { return catalog_data().entries.packages; }

const Package& package_named(std::string_view name) { return catalog_data().entries.package(name); }

const Component* find_component(std::string_view name) {
  return first_where(catalog(), [&](const Component& component) { return equal_ignoring_case(component.name, name); });
}

const Component& component_named(std::string_view name) {
  const Component* component = find_component(name);
  if (component == nullptr) {
    throw std::logic_error("the catalog has no component " + std::string(name));
  }
  return *component;
}

Strings similar_names(std::string_view name) {
  Names known{loader_component_name};
  for (const Component& component : catalog()) {
    known.push_back(component.name);
  }
  return nearest_names(name, known);
}

} // namespace cuda_pathfinder::core
