// The one coherent choice. Its artifacts belong to the search that made it.
#pragma once

#include "select/dependencies.hpp"
#include "select/headers.hpp"

namespace cuda_pathfinder::core {

/// A library that a program must name in its own DT_NEEDED, since no run path would lead its user there.
struct NeededEntry {
  std::string file;
  std::string anchor; ///< the name to record, where that is not the file's SONAME
};

struct ResolvedComponent {
  RequestedComponent wanted;
  bool implied = false; ///< only here because another component links it
  std::optional<Failure> problem{};
  const Artifact* leader = nullptr; ///< the library or other file that decided
  DependencyClosure linkage{};
  HeaderSets headers{};

  Strings include_dirs{}; ///< all that its header needs
  Strings include_path{}; ///< the same, with the directories of others that must come first
  Strings run_path{};
  std::vector<NeededEntry> needed_entries{};

  std::string loaded_version{}; ///< what the library itself says, where it was loaded to ask
  std::string load_failure{};

  [[nodiscard]] bool found() const { return !problem; }
  /// The artifact that `version` and `found_via` are of.
  [[nodiscard]] const Artifact& main() const;
  [[nodiscard]] std::string library() const;
  [[nodiscard]] std::string include_dir() const;
  [[nodiscard]] std::string version() const { return main().reported_version().text(); }
  /// The file that a user would call its path.
  [[nodiscard]] std::string path() const { return main().file_kind == FileKind::header ? include_dir() : main().file; }
  /// The shared libraries that linking it brings into a process, companions included and the driver not.
  [[nodiscard]] Strings loaded_files() const;
  [[nodiscard]] Strings system_libraries(const Platform& target) const;
};

struct Resolution {
  Version cuda;
  std::string reason; ///< why it is this major
  std::vector<ResolvedComponent> results;

  /// Whether every required component was found.
  [[nodiscard]] bool complete() const;
  [[nodiscard]] std::vector<NamedFailure> problems(bool required) const;
  [[nodiscard]] Selection choice(const Request& request) const;
};

} // namespace cuda_pathfinder::core
