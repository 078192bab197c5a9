// The state of one search, and the candidates that each place holds.
#pragma once

#include "model/artifact.hpp"
#include "model/request.hpp"

#include <deque>
#include <unordered_set>

namespace cuda_pathfinder::core {

using Pieces = std::vector<const Piece*>;

class Search {
public:
  /// Both must outlive the search, which must outlive its pieces.
  Search(const Machine& machine, const Request& request, Notes& notes);

  /// The files of a component, or its main header, in a place. They are identified but not judged.
  const Pieces& candidates(const Component& component, Content content, const Place& place);
  /// One file, wherever it lies.
  const Piece& piece_at(const Component& component, Content content, const std::string& file, const std::string& label,
                        Install* install = nullptr);

  const Machine& machine;
  const Request& request;
  Notes& notes;
  SystemLoader loader;
  Installs installs;
  Sources sources;

private:
  struct Listing {
    int lookups = 0;
    std::unordered_set<std::string> names;
  };

  bool holds(const std::string& directory, const std::string& name, Content content, const std::string& label);
  Strings files_in(const Component& component, Content content, const Place& place);
  Strings files_from_loader(const Component& component);
  void inspect(Piece& piece);

  std::deque<Piece> pieces_;
  using Key = std::tuple<const Component*, Content, const Install*, std::string, std::string>;
  std::map<Key, Pieces> candidates_;
  std::map<Key, Strings> files_;
  std::map<std::string, Listing> listings_;
};

} // namespace cuda_pathfinder::core
