// What the catalog's entries are written with.
#pragma once

#include "catalog/component.hpp"

#include <deque>

namespace cuda_pathfinder::core {

/// Collects the entries. The references that it returns stay valid while more are added.
struct CatalogBuilder {
  std::deque<Package> packages;
  std::deque<Component> components;
  std::deque<std::string> texts;

  /// A package of the toolkit gets toolkit_wheel_directory.
  Package& add_package(const char* name, const char* title, Versioning versioning);
  /// The same with the wheel `nvidia-<name>` in `nvidia/<name>`, and conda's `lib<name>` and `lib<name>-dev`.
  Package& add_lib_package(const char* name, const char* title, Versioning versioning);
  /// The same with the wheel `nvidia-cuda-<name>` in `nvidia/cuda_<name>`, and `cuda-<name>` and `cuda-<name>-dev`.
  Package& add_cuda_package(const char* name, const char* title, Versioning versioning);
  /// A shared or static library of the toolkit gets its own name as its target in FindCUDAToolkit.
  Component& add(std::string_view name, ComponentKind kind, const Package& package);
  /// Adds `<name>_static` and its target. It has the headers of `shared`, and links the C++ run-time libraries.
  Component& add_static_form(const Component& shared);
  /// A header that states the version in `<start>MAJOR`, `<start>MINOR` and `<start>PATCH`.
  VersionHeader header_with_numbers(std::string_view file, const std::string& start) {
    return {file, {keep(start + "MAJOR"), keep(start + "MINOR"), keep(start + "PATCH")}};
  }
  /// A view of the text that stays valid as long as the entries do.
  std::string_view keep(std::string text) { return texts.emplace_back(std::move(text)); }
  /// A package that has been added already.
  [[nodiscard]] const Package& package(std::string_view name) const;
};

namespace catalog_entries {

constexpr Placeholder any_text = Placeholder::any_text;
constexpr Placeholder any_version = Placeholder::any_version;
constexpr Placeholder major_number = Placeholder::major_number;
constexpr Placeholder minor_number = Placeholder::minor_number;

/// `nvidia/cu13`. Since CUDA 13, the toolkit's wheels all unpack into one directory.
constexpr PerMajorDirectory toolkit_wheel_directory{"nvidia", "", 13};
/// `nvidia/cu13/nvvm`
constexpr PerMajorDirectory nvvm_wheel_directory{"nvidia", "nvvm", 13};
/// `<parent>/cu12`, `<parent>/cu13` and so on.
constexpr PerMajorDirectory since_cuda_12(std::string_view parent) { return {parent, "", 12}; }

constexpr Dependency required(std::string_view component) { return {component, false}; }
constexpr Dependency if_present(std::string_view component) { return {component, true}; }
inline CompanionName required_file(const NamePattern& pattern) { return {pattern, false}; }
inline CompanionName optional_file(const NamePattern& pattern) { return {pattern, true}; }
inline CompanionName file_for_some_calls(const NamePattern& pattern) { return {pattern, true, true}; }

void add_toolkit_entries(CatalogBuilder& catalog);
void add_utility_entries(CatalogBuilder& catalog);
void add_math_entries(CatalogBuilder& catalog);
void add_product_entries(CatalogBuilder& catalog);

} // namespace catalog_entries

} // namespace cuda_pathfinder::core
