// The search order: turns each source into the places that it stands for. A source is examined only when the search
// reaches it, so that a Python is not asked for its site-packages if an earlier source has the component.
#pragma once

#include "dynamic_linker/model.hpp"
#include "installs/installs.hpp"
#include "model/notes.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {

/// Somewhere to look for files: an install, and the source that led to it.
struct Place {
  Source source;
  Install* install = nullptr;   ///< null stands for wherever the dynamic linker looks
  std::string only_directory{}; ///< set if the user named only this part of the install
};

/// Where one component is searched for.
struct Route {
  std::vector<Source> sources;
  /// Set if CUDAToolkit_ROOT or the component's own root applies. The search then ends there, with no fall-back.
  std::string root_variable;
  Strings roots;
  bool has_own_root = false; ///< the variable is one for this component alone

  [[nodiscard]] bool ends_at_root() const { return !root_variable.empty(); }
};

class SearchOrder {
public:
  SearchOrder(const Machine& machine, const Request& request, Installs& installs, DynamicLinkerModel& dynamic_linker,
              Notes& notes);

  /// The sources in use, in order.
  [[nodiscard]] const std::vector<Source>& sources() const { return sources_; }
  const Route& route(const Component& component);
  /// The components that have a root of their own, in the catalog's order.
  [[nodiscard]] const std::vector<const Component*>& components_with_root() const { return components_with_root_; }
  /// The places that a source stands for. The component matters only for its own root and the default roots.
  const std::vector<Place>& places(const Source& source, const Component& component);
  /// The places that a directory stands for.
  std::vector<Place> places_at(const Source& source, const std::string& directory);
  /// Empty if there is no nvcc on PATH.
  [[nodiscard]] std::string toolkit_of_nvcc_on_path() const;

private:
  /// In a cross build, a directory of the build machine counts only if the user named it for this build.
  enum class Origin { named_by_user, ambient };

  std::vector<Place> find_places(const Source& source, const Component& component);
  std::vector<Place> site_packages_places();
  std::vector<Place> prefix_path_places();
  std::vector<Place> fetched_places();
  std::vector<Place> system_toolkit_places();
  std::vector<Place> default_root_places(const Component& component);

  [[nodiscard]] std::string python_on_path() const;
  [[nodiscard]] Strings conda_prefixes() const;
  Strings python_sites();
  std::vector<Place> environment_places(const Source& source, const InstallKind& kind, const Strings& roots);
  std::vector<Place> as_one_install(const Source& source, const Strings& directories);
  std::vector<Place> as_separate_installs(const Source& source, const Strings& directories, Origin origin);
  [[nodiscard]] Strings for_target(const std::string& directory, Origin origin) const;

  const Machine& machine_;
  const Request& request_;
  const SearchHints& hints_;
  Installs& installs_;
  DynamicLinkerModel& dynamic_linker_;
  Notes& notes_;
  std::vector<Source> sources_;
  Strings toolkit_roots_;
  std::map<const Component*, OwnRoot, CatalogOrder> component_roots_;
  std::vector<const Component*> components_with_root_;
  std::map<const Component*, Route, CatalogOrder> routes_;
  std::map<std::pair<Source, const Component*>, std::vector<Place>> places_;
};

} // namespace cuda_pathfinder::core
