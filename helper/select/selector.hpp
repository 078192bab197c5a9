// Settles the CUDA major, and picks one file for each component: the first in the search order that is of it.
#pragma once

#include "find/inventory.hpp"
#include "model/failure.hpp"

namespace cuda_pathfinder::core {

struct Pick {
  const Piece* piece = nullptr;
  std::optional<Problem> problem;
};

class Chooser {
public:
  /// `fixed` holds files that are settled already; `preferred` places are tried before the search order.
  Chooser(Search& search, const Choice& fixed, std::vector<Place> preferred = {});

  const Pick& pick(const Component& component, Content content);
  /// What the search order alone gives, whatever is settled.
  Pick pick_afresh(const Component& component, Content content);
  /// Calls `visit` with each place where a component may be, in order, until it returns true.
  void for_each_place(const Component& component, Content content, const std::function<bool(const Place&)>& visit);
  /// Why a candidate is passed over; empty where it is not.
  [[nodiscard]] std::string refusal(const Piece& piece) const;
  /// Whether an install has what is wanted, in that major.
  bool holds(Install* install, const Want& want);
  /// What an install must gain for a component to work: its own package, and those of its needs that it lacks.
  std::vector<Want> wants_for(const Component& component, Content content, const Version& cuda, Install* install);

  /// Set where the request contradicts what is settled.
  [[nodiscard]] const std::optional<Problem>& contradiction() const { return contradiction_; }
  /// The major, and the minor where the file that decided has one.
  [[nodiscard]] const Version& cuda() const { return cuda_; }
  /// Why it is this major.
  [[nodiscard]] const std::string& reason() const { return reason_; }
  [[nodiscard]] Search& search() const { return search_; }

private:
  void settle_major();
  void vote(const std::string& label, const std::vector<Wanted>& voters);
  std::vector<Place> first_places(const Component& component, Content content);
  Pick pick_driver(const Component& component);
  Problem absence(const Component& component, Content content, Strings refused);
  Install* home_for(const Component& component);

  Search& search_;
  const Choice& fixed_;
  std::vector<Place> preferred_;
  Version cuda_;
  std::string reason_;
  const Piece* decider_ = nullptr;
  std::optional<Problem> contradiction_;
  std::map<std::pair<const Component*, Content>, Pick> picks_;
};

} // namespace cuda_pathfinder::core
