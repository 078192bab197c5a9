#include "catalog/builder.hpp"

#include <stdexcept>

namespace cuda_pathfinder::core {

Package& CatalogBuilder::add_package(const char* name, const char* title, Versioning versioning) {
  Package& package = packages.emplace_back();
  package.name = name;
  package.title = title;
  package.versioning = versioning;
  if (package.in_toolkit()) {
    package.wheel.per_major_directories = {catalog_entries::toolkit_wheel_directory};
  }
  return package;
}

Package& CatalogBuilder::add_lib_package(const char* name, const char* title, Versioning versioning) {
  Package& package = add_package(name, title, versioning);
  package.wheel.name = keep(std::string("nvidia-") + name);
  package.wheel.directories = {keep(std::string("nvidia/") + name)};
  package.conda.runtime = keep(std::string("lib") + name);
  package.conda.development = keep(std::string("lib") + name + "-dev");
  return package;
}

Package& CatalogBuilder::add_cuda_package(const char* name, const char* title, Versioning versioning) {
  Package& package = add_package(name, title, versioning);
  package.wheel.name = keep(std::string("nvidia-cuda-") + name);
  package.wheel.directories = {keep(std::string("nvidia/cuda_") + name)};
  package.conda.runtime = keep(std::string("cuda-") + name);
  package.conda.development = keep(std::string("cuda-") + name + "-dev");
  return package;
}

Component& CatalogBuilder::add(std::string_view name, ComponentKind kind, const Package& package) {
  Component& component = components.emplace_back();
  component.name = name;
  component.file_stem = name;
  component.kind = kind;
  component.package = &package;
  if (component.is_linked() && package.in_toolkit()) {
    component.cuda_toolkit_target = name;
  }
  if (kind == ComponentKind::static_library) {
    component.in_wheels = Releases::none();
  }
  return component;
}

Component& CatalogBuilder::add_static_form(const Component& shared) {
  Component& archive = add(keep(std::string(shared.name) + "_static"), ComponentKind::static_library, *shared.package);
  if (!shared.cuda_toolkit_target.empty()) {
    archive.cuda_toolkit_target = keep(std::string(shared.cuda_toolkit_target) + "_static");
  }
  archive.header = shared.header;
  archive.included_headers = shared.included_headers;
  archive.needs_included_headers_as_new = shared.needs_included_headers_as_new;
  archive.linux_system_libraries = {"stdc++", "m", "pthread", "dl", "rt"};
  return archive;
}

const Package& CatalogBuilder::package(std::string_view name) const {
  for (const Package& candidate : packages) {
    if (candidate.name == name) {
      return candidate;
    }
  }
  throw std::logic_error("the catalog has no package " + std::string(name));
}

} // namespace cuda_pathfinder::core
