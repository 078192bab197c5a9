#include "select/headers.hpp"

#include "select/dependencies.hpp"

namespace cuda_pathfinder::core {
namespace {

std::size_t shared_length(const std::string& left, const std::string& right) {
  return static_cast<std::size_t>(std::mismatch(left.begin(), left.end(), right.begin(), right.end()).first -
                                  left.begin());
}

class HeaderWalk {
public:
  HeaderWalk(Selector& selector, const Artifact& leader)
      : selector_(selector), inventory_(selector.inventory()), leader_(leader) {}

  /// Adds a set and those that it includes. `includer` is the file whose release it must have.
  void add(const Component& set, const Artifact& includer, bool optional) {
    const auto holds = [&](const Artifacts& artifacts) {
      return std::any_of(artifacts.begin(), artifacts.end(),
                         [&](const Artifact* artifact) { return artifact->component == &set; });
    };
    if (holds(sets.needed) || (optional && holds(sets.extra))) {
      return;
    }
    Candidate pick = follow(set, includer, optional);
    if (pick.problem && !optional && !sets.problem) {
      sets.problem = pick.problem;
    } else if (pick.problem && !optional && pick.problem->install == sets.problem->install) {
      sets.problem->wants.insert(sets.problem->wants.end(), pick.problem->wants.begin(), pick.problem->wants.end());
    }
    if (pick.artifact != nullptr) {
      take(*pick.artifact, optional);
    }
  }

  void take(const Artifact& header, bool optional) {
    (optional ? sets.extra : sets.needed).push_back(&header);
    for (const Dependency& need : header.component->included_headers) {
      add(component_named(need.name), header.cuda.has_minor() || !leader_.cuda.known() ? header : leader_,
          optional || need.optional);
    }
  }

  HeaderSets sets;

private:
  const Artifact* in_own_install(const Component& set, const Artifact& includer) {
    const Artifact* nearest = nullptr;
    for (const Artifact* owner : {&leader_, &includer}) {
      for (const Artifact* artifact : inventory_.candidates(set, FileKind::header, {owner->source, owner->install})) {
        // One site-packages can hold two majors; a toolkit that does is broken, and that is reported.
        const bool fits =
            artifact->cuda.first(1).agrees_with(leader_.cuda) || !artifact->install->kind().is_site_packages;
        if (fits && (nearest == nullptr ||
                     shared_length(artifact->file, leader_.file) > shared_length(nearest->file, leader_.file))) {
          nearest = artifact;
        }
      }
      if (nearest != nullptr) {
        break;
      }
    }
    return nearest;
  }

  [[nodiscard]] std::optional<Failure> mismatch_at_home(const Artifact& header, const Artifact& includer) const {
    const bool own = header.component->package == includer.component->package;
    if (!header.cuda.first(1).agrees_with(includer.cuda) ||
        (own && header.version.has_minor() && includer.version.has_minor() && !same_release(header, includer))) {
      return Failure{includer.file + " is " + describe_version(includer) + ", but " + header.file + " beside it is " +
                         describe_version(header) + ".",
                     {},
                     {},
                     header.install,
                     {{header.component, FileKind::header, includer.cuda}}};
    }
    if (const ReleaseRange& range = inventory_.request.require_cuda;
        header.component->name == "cudart" && !range.admits(header.cuda)) {
      return Failure{"CUDA " + range.text() + " was asked for, but " + header.directory() +
                         " has the runtime headers of CUDA " + header.cuda.text() + ".",
                     {},
                     {},
                     header.install,
                     {{header.component, FileKind::header, range.lowest()}}};
    }
    if (includer.file_kind == FileKind::header && includer.component->needs_included_headers_as_new &&
        header.cuda.has_minor() && header.cuda < includer.cuda) {
      return Failure{describe(includer) + " needs runtime headers at least as new as itself, but " +
                         header.directory() + " has those of CUDA " + header.cuda.text() + ".",
                     {},
                     {},
                     header.install,
                     {{header.component, FileKind::header, includer.cuda}}};
    }
    return std::nullopt;
  }

  /// Another install serves only with the same major.minor; where the includer belongs to no minor, the same major.
  static bool serves(const Artifact& header, const Artifact& includer) {
    const Package& package = *includer.component->package;
    const bool any_minor = header.component->package != &package && package.versioning != Versioning::cuda_release &&
                           !includer.cuda.has_minor();
    return any_minor ? header.cuda.first(1).agrees_with(includer.cuda) : same_release(header, includer);
  }

  Candidate follow(const Component& set, const Artifact& includer, bool optional) {
    const Route& route = inventory_.search_order.route(set);
    const std::string& binding = route.root_variable;
    const bool bound_apart = route.has_own_root && &set != leader_.component;
    if (const Artifact* header = bound_apart ? nullptr : in_own_install(set, includer)) {
      std::optional<Failure> problem = unless_allowed(inventory_, mismatch_at_home(*header, includer));
      return {problem ? nullptr : header, problem};
    }
    const Artifact* found = nullptr;
    const Artifact* near_miss = nullptr;
    Failure problem;
    selector_.for_each_place(set, FileKind::header, [&](const Place& place) {
      for (const Artifact* header : inventory_.candidates(set, FileKind::header, place)) {
        const bool right_major = header->cuda.first(1).agrees_with(selector_.cuda());
        const bool fits =
            right_major && serves(*header, includer) && inventory_.request.require_cuda.admits(header->cuda);
        const std::string verdict =
            fits ? "serves" : "is " + (right_major ? describe_version(*header) : "CUDA " + header->cuda.text());
        if (inventory_.notes.tracing) {
          inventory_.notes.trace.push_back(std::string(set.name) + " headers: " + place.source.label() + ": " +
                                           header->directory() + " " + verdict);
        }
        if (fits) {
          found = header;
          return true;
        }
        near_miss = near_miss == nullptr && right_major ? header : near_miss;
        add_unique(problem.refused, header->directory() + " " + verdict);
      }
      return false;
    });
    if (found != nullptr || optional) {
      return {found, std::nullopt};
    }
    if (near_miss != nullptr && inventory_.request.allow_mismatch) {
      unless_allowed(inventory_, Failure{describe(leader_) + " is compiled against " + near_miss->file + ", which is " +
                                         describe_version(*near_miss) + "."});
      return {near_miss, std::nullopt};
    }
    const std::string home = leader_.install->kind().is_plain_prefix ? leader_.install->root() : "this environment";
    problem.text = describe(leader_) + " needs " + std::string(set.header) + ", which " +
                   (bound_apart ? binding : home) + " lacks.";
    if (bound_apart) {
      problem.fix = "point " + binding + " at headers of CUDA " + includer.cuda.text() + ", or unset it.";
    } else {
      problem.install = leader_.install;
      problem.wants = selector_.wants_for(set, FileKind::header, includer.cuda, leader_.install);
    }
    return {nullptr, problem};
  }

  Selector& selector_;
  Inventory& inventory_;
  const Artifact& leader_;
};

} // namespace

Strings HeaderSets::directories() const {
  Strings result;
  for (const Artifacts* artifacts : {&needed, &extra}) {
    for (const Artifact* artifact : *artifacts) {
      add_unique(result, artifact->directory());
    }
  }
  return result;
}

HeaderSets choose_headers(Selector& selector, const Component& component, const Artifact* leader) {
  if (component.header.empty()) {
    return {};
  }
  if (leader != nullptr) {
    HeaderWalk walk(selector, *leader);
    walk.add(component, *leader, false);
    // Without its own header, still learn what else is missing, so that one command mends it all.
    for (const Dependency& need : walk.sets.problem ? component.included_headers : std::vector<Dependency>()) {
      walk.add(component_named(need.name), *leader, need.optional);
    }
    return walk.sets;
  }
  const Candidate& pick = selector.pick(component, FileKind::header);
  if (pick.artifact == nullptr) {
    return {{}, {}, pick.problem};
  }
  HeaderWalk walk(selector, *pick.artifact);
  walk.take(*pick.artifact, false);
  return walk.sets;
}

} // namespace cuda_pathfinder::core
