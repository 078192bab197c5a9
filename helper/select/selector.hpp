// Settles the CUDA major, and picks one file for each component: the first in the search order that is of it.
#pragma once

#include "catalog/file_names.hpp"
#include "find/identify.hpp"
#include "find/inventory.hpp"
#include "model/failure.hpp"
#include "report/terms.hpp"

namespace cuda_pathfinder::core {

struct Candidate {
  const Artifact* artifact = nullptr;
  std::optional<Failure> problem;
};

class Selector {
public:
  /// `fixed` holds files that are settled already; `preferred` places are tried before the search order.
  Selector(Inventory& inventory, const Selection& fixed, std::vector<Place> preferred = {});

  const Candidate& pick(const Component& component, FileKind content);
  /// What the search order alone gives, whatever is settled.
  Candidate pick_afresh(const Component& component, FileKind content);
  /// Calls `visit` with each place where a component may be, in order, until it returns true.
  void for_each_place(const Component& component, FileKind content, const std::function<bool(const Place&)>& visit);
  /// Why a candidate is passed over; empty where it is not.
  [[nodiscard]] std::string refusal(const Artifact& artifact) const;
  /// Whether an install has what is wanted, in that major.
  bool holds(Install* install, const MissingPackage& want);
  /// What an install must gain for a component to work: its own package, and those of its needs that it lacks.
  std::vector<MissingPackage> wants_for(const Component& component, FileKind content, const Version& cuda,
                                        Install* install);

  /// Set where the request contradicts what is settled.
  [[nodiscard]] const std::optional<Failure>& contradiction() const { return contradiction_; }
  /// The major, and the minor where the file that decided has one.
  [[nodiscard]] const Version& cuda() const { return cuda_; }
  /// Why it is this major.
  [[nodiscard]] const std::string& reason() const { return reason_; }
  [[nodiscard]] Inventory& inventory() const { return inventory_; }

private:
  void settle_major();
  void vote(const Source& label, const std::vector<RequestedComponent>& voters);
  std::vector<Place> first_places(const Component& component, FileKind content);
  Candidate pick_driver(const Component& component);
  Failure absence(const Component& component, FileKind content, Strings refused);
  Install* home_for(const Component& component);

  Inventory& inventory_;
  const Selection& fixed_;
  std::vector<Place> preferred_;
  Version cuda_;
  std::string reason_;
  const Artifact* decider_ = nullptr;
  std::optional<Failure> contradiction_;
  std::map<std::pair<const Component*, FileKind>, Candidate> picks_;
};

} // namespace cuda_pathfinder::core
