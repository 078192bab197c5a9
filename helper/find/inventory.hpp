// What is installed: the files that each place holds, identified but not yet judged. Each is looked up when it is
// first asked for, so a search that succeeds early never touches the later places.
#pragma once

#include "find/search_order.hpp"
#include "model/artifact.hpp"

#include <deque>

namespace cuda_pathfinder::core {

class Inventory {
public:
  /// The arguments must outlive the inventory, which owns every Artifact and Install that it hands out.
  Inventory(const Machine& machine, const Request& request);

  /// The files of one kind that a place has for a component, best first.
  const Artifacts& candidates(const Component& component, FileKind file_kind, const Place& place);
  /// Examines one file, wherever it is. If no install is given, the file's own is looked up.
  const Artifact& examine(const Component& component, FileKind file_kind, const std::string& file,
                          const Source& source = SourceKind::not_searched, Install* install = nullptr);

  /// The stub that can be made from a header of the driver. Request::made_stubs_directory must be set.
  const Artifact& stub_made_from(const Artifact& header);

  /// The files that would have been candidates so far, if CMake were not told to ignore them.
  [[nodiscard]] const Artifacts& ignored_files() const { return ignored_files_; }

  const Machine& machine;
  const Request& request;
  Notes notes;
  DynamicLinkerModel dynamic_linker;
  Installs installs;
  SearchOrder search_order;
  std::optional<ReleaseChoice> release_choice; ///< set once a missing file has needed it; see release_for_situation

private:
  Strings files_in_place(const Component& component, FileKind file_kind, const Place& place);
  Strings files_in_install(const Component& component, FileKind file_kind, const Place& place);
  Strings files_from_dynamic_linker(const Component& component);
  Strings files_named(const std::string& directory, const NamePattern& name, FileKind file_kind, const Source& source);
  std::vector<NamePattern> names_to_try(const Component& component, FileKind file_kind, const std::string& directory);
  void examine_binary(Artifact& artifact);

  std::deque<Artifact> artifacts_;
  Artifacts ignored_files_;
  std::deque<Binary> made_binaries_;
  /// The keys hold the component, the kind of file, and the fields of the place.
  std::map<std::tuple<const Component*, FileKind, const Install*, std::string, Source>, Artifacts> candidates_;
  /// The same without the source, since several sources often lead to one install.
  std::map<std::tuple<const Component*, FileKind, const Install*, std::string>, Strings> files_in_install_;
  DirectoryListings listings_;
};

} // namespace cuda_pathfinder::core
