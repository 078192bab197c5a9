// The outcome of selecting: for each component, its files or the reason why it has none.
//
// A Resolution points into the Inventory that it was made from. Selection is the form of it that can be stored.
#pragma once

#include "select/dependencies.hpp"
#include "select/directory_order.hpp"
#include "select/headers.hpp"

namespace cuda_pathfinder::core {

struct ResolvedComponent {
  RequestedComponent requested;
  bool is_dependency = false; ///< it was not asked for, but another component links it
  bool lacks_headers = false; ///< it is a dependency whose headers cannot be used, so it gets no target
  std::optional<Failure> failure;
  /// The library, tool or bitcode file that the headers were selected to match. Null if there are only headers.
  const Artifact* leading_file = nullptr;
  DependencyClosure closure;
  HeaderSets headers;

  [[nodiscard]] bool found() const { return !failure; }
  [[nodiscard]] std::string name() const { return requested.name(); }
  [[nodiscard]] const Component& component() const { return *requested.component; }
  /// As in `cupti 13.0.85: /path/libcupti.so.13 (found via site-packages)`.
  [[nodiscard]] std::string summary() const;
  /// The files of its closure, and its required headers.
  [[nodiscard]] Artifacts files() const;

  // The rest may be called only if the component was found.

  /// The file whose version and source are reported for the component.
  [[nodiscard]] const Artifact& main_file() const;
  [[nodiscard]] std::string version() const { return main_file().reported_version().text(); }
  /// The main file, or the include directory if that file is a header.
  [[nodiscard]] std::string path() const;
  /// Empty if the component has no library.
  [[nodiscard]] std::string library() const;
  /// The directory of the main header; empty if there is none.
  [[nodiscard]] std::string include_directory() const;
  /// The shared libraries that linking it brings into a process, with their companions and without the driver.
  [[nodiscard]] Strings loaded_files() const;
};

using FoundComponents = std::vector<std::reference_wrapper<const ResolvedComponent>>;
FoundComponents found_among(const std::vector<ResolvedComponent>& components);

struct Resolution {
  Version cuda; ///< the release that the build is reported to use
  CudaChoice cuda_choice;
  /// If two conflict, the earlier one is kept. Dependencies come last.
  std::vector<ResolvedComponent> components;
  /// The include directories of all components, in an order in which each selected header wins.
  DirectoryOrder include_order;

  [[nodiscard]] FoundComponents found() const { return found_among(components); }
  /// The entry of a component, whether it was found or not. Null if there is none, or only one for its headers.
  [[nodiscard]] const ResolvedComponent* entry_of(std::string_view component) const;
  /// The main file of a component; null if it was not found.
  [[nodiscard]] const Artifact* file_of(std::string_view component) const;
  /// `cuda`, or unknown if no component was found.
  [[nodiscard]] Version cuda_in_use() const { return found().empty() ? Version() : cuda; }
  [[nodiscard]] std::vector<NamedFailure> required_failures() const;
  [[nodiscard]] std::vector<NamedFailure> optional_failures() const;
  /// The optional components that are installed, but cannot be used.
  [[nodiscard]] std::vector<NamedFailure> unusable_optional_components() const;
  [[nodiscard]] bool has_all_required() const { return required_failures().empty(); }
};

/// What the build has selected once it takes this resolution.
Selection selection_of(const Resolution& resolution, const Request& request);

} // namespace cuda_pathfinder::core
