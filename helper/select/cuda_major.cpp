// How the selector settles the CUDA major.
#include "select/selector.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The files by which a request makes a place count as holding CUDA.
std::vector<std::pair<const Component*, FileKind>> ballots_of(const RequestedComponent& wanted) {
  const Component& component = *wanted.component;
  if (component.kind == ComponentKind::driver) {
    return {{&component, FileKind::header}};
  }
  // Headers follow their library, so the library speaks for them.
  if (component.kind == ComponentKind::headers && !component.dependencies.empty()) {
    return {{&component.dependencies.front().component(), FileKind::library}, {&component, FileKind::header}};
  }
  if (wanted.headers_only && component.kind != ComponentKind::headers) {
    return {{&component, component.file_kind()}, {&component, FileKind::header}};
  }
  return {{&component, component.file_kind()}};
}

} // namespace

void Selector::settle_major() {
  const ReleaseRange& range = inventory_.request.require_cuda;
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
    std::vector<RequestedComponent> voters;
    for (const RequestedComponent& wanted : inventory_.request.components) {
      const Package& package = *wanted.component->package;
      if (package.in_toolkit() == toolkit && package.versioning != Versioning::independent) {
        voters.push_back(wanted);
      }
    }
    for (const Source& label : inventory_.search_order.sources()) {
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
void Selector::vote(const Source& label, const std::vector<RequestedComponent>& voters) {
  struct Tally {
    int count = 0;
    const Artifact* first = nullptr;
  };
  std::map<std::size_t, std::map<int, Tally>> by_place;
  for (const RequestedComponent& wanted : voters) {
    for (const auto& [component, content] : ballots_of(wanted)) {
      if (component->header.empty() && content == FileKind::header) {
        continue;
      }
      const auto& places = has(inventory_.search_order.route(*component).sources, label)
                               ? inventory_.search_order.places(label, *component)
                               : std::vector<Place>();
      for (std::size_t index = 0; index < places.size(); ++index) {
        for (const Artifact* artifact : inventory_.candidates(*component, content, places[index])) {
          if (artifact->cuda.known() && refusal(*artifact).empty()) {
            Tally& tally = by_place[index][artifact->cuda.major_number()];
            ++tally.count;
            if (tally.first == nullptr || artifact->component < tally.first->component) {
              tally.first = artifact;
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
  reason_ = "the major of " + describe(*decider_);
}

} // namespace cuda_pathfinder::core
