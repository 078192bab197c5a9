// The state of one search, and the candidates that each place holds.
#pragma once

#include "model/artifact.hpp"
#include "model/request.hpp"

#include <deque>
#include <unordered_set>

namespace cuda_pathfinder::core {

using Artifacts = std::vector<const Artifact*>;

class Inventory {
public:
  /// Both must outlive the search, which must outlive its artifacts.
  Inventory(const Machine& machine, const Request& request, Notes& notes);

  /// The files of a component, or its main header, in a place. They are identified but not judged.
  const Artifacts& candidates(const Component& component, FileKind content, const Place& place);
  /// One file, wherever it lies.
  const Artifact& artifact_at(const Component& component, FileKind content, const std::string& file,
                              const std::string& label, Install* install = nullptr);

  const Machine& machine;
  const Request& request;
  Notes& notes;
  DynamicLinkerModel dynamic_linker;
  Installs installs;
  SearchOrder search_order;

private:
  struct Listing {
    int lookups = 0;
    std::unordered_set<std::string> names;
  };

  bool holds(const std::string& directory, const std::string& name, FileKind content, const std::string& label);
  Strings files_in(const Component& component, FileKind content, const Place& place);
  Strings files_from_loader(const Component& component);
  void inspect(Artifact& artifact);

  std::deque<Artifact> artifacts_;
  using Key = std::tuple<const Component*, FileKind, const Install*, std::string, std::string>;
  std::map<Key, Artifacts> candidates_;
  std::map<Key, Strings> files_;
  std::map<std::string, Listing> listings_;
};

} // namespace cuda_pathfinder::core
