// The search order: eleven sources, each a list of places. A source is only looked at once it is reached.
#pragma once

#include "catalog/file_names.hpp"
#include "dynamic_linker/model.hpp"
#include "installs/installs.hpp"
#include "model/notes.hpp"

namespace cuda_pathfinder::core {

/// Where the user pointed the search. Paths are absolute.
struct Hints {
  std::map<const Component*, Strings> component_roots;
  Strings toolkit_roots;
  std::string cuda_compiler; ///< nvcc, or its toolkit
  std::string python;
  Strings extra_sites; ///< searched after the Python's own
  Strings prefix_path;
  Strings labels;   ///< the sources to use; empty for all
  std::string venv; ///< the active or remembered environments
  std::string conda;
  std::string work_directory;
};

struct Place {
  std::string label;
  Install* install = nullptr; ///< null for the system's loader
  std::string within{};       ///< where only a part of the install was named
  std::string file{};         ///< where only this file is meant
};

/// Where one component is sought.
struct Route {
  Strings labels;
  std::string variable; ///< the one whose roots leave it no fall-back, if any
  Strings roots;
  bool own_root = false; ///< that variable is the component's own

  [[nodiscard]] bool bound() const { return !variable.empty(); }
};

namespace label {
constexpr const char* component_root = "component-root";
constexpr const char* toolkit_root = "CUDAToolkit_ROOT";
constexpr const char* cuda_compiler = "cuda-compiler";
constexpr const char* site_packages = "site-packages";
constexpr const char* conda = "conda";
constexpr const char* system_search = "system-search";
constexpr const char* cuda_path = "CUDA_PATH";
} // namespace label

class SearchOrder {
public:
  SearchOrder(const Machine& machine, const Hints& hints, Installs& installs, DynamicLinkerModel& loader, Notes& notes);

  /// Every label, in the default order.
  static Strings all_labels();
  /// The labels to search, in order.
  [[nodiscard]] const Strings& labels() const { return labels_; }
  const Route& route(const Component& component);
  /// The components that have a root of their own.
  [[nodiscard]] const std::vector<const Component*>& rooted_components() const { return rooted_components_; }
  const std::vector<Place>& places(const std::string& label, const Component& component);
  /// The places that a directory names.
  std::vector<Place> places_at(const std::string& label, const std::string& directory);

private:
  struct Source {
    const char* label;
    std::vector<Place> (SearchOrder::*places)(const std::string& label);
  };
  static const std::vector<Source>& table();

  std::vector<Place> toolkit_root(const std::string& label);
  std::vector<Place> cuda_compiler(const std::string& label);
  std::vector<Place> site_packages(const std::string& label);
  std::vector<Place> conda(const std::string& label);
  std::vector<Place> prefix_path(const std::string& label);
  std::vector<Place> system_search(const std::string& label);
  std::vector<Place> product_root(const std::string& label);
  std::vector<Place> cuda_path(const std::string& label);
  std::vector<Place> canary(const std::string& label);
  std::vector<Place> default_roots(const std::string& label);

  [[nodiscard]] Strings conda_prefixes() const;
  Strings python_sites();
  std::vector<Place> one_install(const std::string& label, const Strings& directories);
  std::vector<Place> each_install(const std::string& label, const Strings& directories, bool named);
  [[nodiscard]] Strings rooted(const std::string& directory, bool named) const;

  const Machine& machine_;
  const Hints& hints_;
  Installs& installs_;
  DynamicLinkerModel& loader_;
  Notes& notes_;
  Strings labels_;
  Strings toolkit_roots_;
  std::map<const void*, Route> routes_;
  std::map<std::string, std::vector<Place>> places_;
  std::map<const Component*, Strings> component_roots_;
  std::vector<const Component*> rooted_components_;
};

} // namespace cuda_pathfinder::core
