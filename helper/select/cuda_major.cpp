// How the chooser settles the CUDA major.
#include "select/selector.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The files by which a request makes a place count as holding CUDA.
std::vector<std::pair<const Component*, Content>> ballots_of(const Wanted& wanted) {
  const Component& component = *wanted.component;
  if (component.kind == Kind::driver) {
    return {{&component, Content::header}};
  }
  // Headers follow their library, so the library speaks for them.
  if (component.kind == Kind::headers && !component.dependencies.empty()) {
    return {{&component_named(component.dependencies), Content::library}, {&component, Content::header}};
  }
  if (wanted.headers_only && component.kind != Kind::headers) {
    return {{&component, content_of(component)}, {&component, Content::header}};
  }
  return {{&component, content_of(component)}};
}

} // namespace

void Chooser::settle_major() {
  const ReleaseRange& range = search_.request.require_cuda;
  if (fixed_.cuda.known()) {
    cuda_ = fixed_.cuda;
    reason_ = "which this build already uses";
    if (!range.admits(cuda_)) {
      contradiction_ = {"CUDA " + range.text() + " was asked for, but an earlier find_package call chose CUDA " +
                            cuda_.text() + ".",
                        {},
                        "set CudaPathfinder_REQUIRE_CUDA before the first call."};
    }
    return;
  }
  // Toolkit components decide; only where none is found do cuDNN and the like.
  for (const bool toolkit : {true, false}) {
    std::vector<Wanted> voters;
    for (const Wanted& wanted : search_.request.wanted) {
      const Package& package = *wanted.component->package;
      if (package.in_toolkit() == toolkit && package.numbering != Numbering::independent) {
        voters.push_back(wanted);
      }
    }
    for (const std::string& label : search_.sources.labels()) {
      if (!cuda_.known()) {
        vote(label, voters);
      }
    }
  }
  if (!range.text().empty()) {
    reason_ = "which was asked for";
  }
}

// Where one place holds two majors, the one that has more of the request wins, and then the newer.
void Chooser::vote(const std::string& label, const std::vector<Wanted>& voters) {
  struct Tally {
    int count = 0;
    const Piece* first = nullptr;
  };
  std::map<std::size_t, std::map<int, Tally>> by_place;
  for (const Wanted& wanted : voters) {
    for (const auto& [component, content] : ballots_of(wanted)) {
      if (component->header.empty() && content == Content::header) {
        continue;
      }
      const auto& places = has(search_.sources.route(*component).labels, label)
                               ? search_.sources.places(label, *component)
                               : std::vector<Place>();
      for (std::size_t index = 0; index < places.size(); ++index) {
        for (const Piece* piece : search_.candidates(*component, content, places[index])) {
          if (piece->cuda.known() && refusal(*piece).empty()) {
            Tally& tally = by_place[index][piece->cuda.major_number()];
            ++tally.count;
            if (tally.first == nullptr || piece->component < tally.first->component) {
              tally.first = piece;
            }
          }
        }
      }
    }
  }
  if (by_place.empty()) {
    return;
  }
  int most = 0;
  for (const auto& [major, tally] : by_place.begin()->second) {
    if (tally.count >= most) {
      most = tally.count;
      decider_ = tally.first;
    }
  }
  cuda_ = decider_->cuda;
  reason_ = "the major of " + decider_->describe();
}

} // namespace cuda_pathfinder::core
