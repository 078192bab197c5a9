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
  HeaderWalk(Chooser& chooser, const Piece& leader) : chooser_(chooser), search_(chooser.search()), leader_(leader) {}

  /// Adds a set and those that it includes. `includer` is the file whose release it must have.
  void add(const Component& set, const Piece& includer, bool optional) {
    const auto holds = [&](const Pieces& pieces) {
      return std::any_of(pieces.begin(), pieces.end(), [&](const Piece* piece) { return piece->component == &set; });
    };
    if (holds(sets.needed) || (optional && holds(sets.extra))) {
      return;
    }
    Pick pick = follow(set, includer, optional);
    if (pick.problem && !optional && !sets.problem) {
      sets.problem = pick.problem;
    } else if (pick.problem && !optional && pick.problem->install == sets.problem->install) {
      sets.problem->wants.insert(sets.problem->wants.end(), pick.problem->wants.begin(), pick.problem->wants.end());
    }
    if (pick.piece != nullptr) {
      take(*pick.piece, optional);
    }
  }

  void take(const Piece& header, bool optional) {
    (optional ? sets.extra : sets.needed).push_back(&header);
    for (const Need& need : needs_in(header.component->includes)) {
      add(component_named(need.name), header.cuda.has_minor() || !leader_.cuda.known() ? header : leader_,
          optional || need.optional);
    }
  }

  HeaderSets sets;

private:
  const Piece* in_own_install(const Component& set, const Piece& includer) {
    const Piece* nearest = nullptr;
    for (const Piece* owner : {&leader_, &includer}) {
      for (const Piece* piece : search_.candidates(set, Content::header, {owner->label, owner->install})) {
        // One site-packages can hold two majors; a toolkit that does is broken, and that is reported.
        const bool fits = piece->cuda.first(1).agrees_with(leader_.cuda) || piece->install->kind() != "wheels";
        if (fits && (nearest == nullptr ||
                     shared_length(piece->file, leader_.file) > shared_length(nearest->file, leader_.file))) {
          nearest = piece;
        }
      }
      if (nearest != nullptr) {
        break;
      }
    }
    return nearest;
  }

  [[nodiscard]] std::optional<Problem> mismatch_at_home(const Piece& header, const Piece& includer) const {
    const bool own = header.component->package == includer.component->package;
    if (!header.cuda.first(1).agrees_with(includer.cuda) ||
        (own && header.version.has_minor() && includer.version.has_minor() && !same_release(header, includer))) {
      return Problem{includer.file + " is " + includer.describe_version() + ", but " + header.file + " beside it is " +
                         header.describe_version() + ".",
                     {},
                     {},
                     header.install,
                     {{header.component, Content::header, includer.cuda}}};
    }
    if (const ReleaseRange& range = search_.request.require_cuda;
        header.component->name == "cudart" && !range.admits(header.cuda)) {
      return Problem{"CUDA " + range.text() + " was asked for, but " + header.directory() +
                         " has the runtime headers of CUDA " + header.cuda.text() + ".",
                     {},
                     {},
                     header.install,
                     {{header.component, Content::header, range.lowest()}}};
    }
    if (includer.content == Content::header && includer.component->needs_newer_includes && header.cuda.has_minor() &&
        header.cuda < includer.cuda) {
      return Problem{includer.describe() + " needs runtime headers at least as new as itself, but " +
                         header.directory() + " has those of CUDA " + header.cuda.text() + ".",
                     {},
                     {},
                     header.install,
                     {{header.component, Content::header, includer.cuda}}};
    }
    return std::nullopt;
  }

  /// Another install serves only with the same major.minor; where the includer belongs to no minor, the same major.
  static bool serves(const Piece& header, const Piece& includer) {
    const Package& package = *includer.component->package;
    const bool any_minor =
        header.component->package != &package && package.numbering != Numbering::release && !includer.cuda.has_minor();
    return any_minor ? header.cuda.first(1).agrees_with(includer.cuda) : same_release(header, includer);
  }

  Pick follow(const Component& set, const Piece& includer, bool optional) {
    const Route& route = search_.sources.route(set);
    const std::string& binding = route.variable;
    const bool bound_apart = route.own_root && &set != leader_.component;
    if (const Piece* header = bound_apart ? nullptr : in_own_install(set, includer)) {
      std::optional<Problem> problem = unless_allowed(search_, mismatch_at_home(*header, includer));
      return {problem ? nullptr : header, problem};
    }
    const Piece* found = nullptr;
    const Piece* near_miss = nullptr;
    Problem problem;
    chooser_.for_each_place(set, Content::header, [&](const Place& place) {
      for (const Piece* header : search_.candidates(set, Content::header, place)) {
        const bool right_major = header->cuda.first(1).agrees_with(chooser_.cuda());
        const bool fits = right_major && serves(*header, includer) && search_.request.require_cuda.admits(header->cuda);
        const std::string verdict =
            fits ? "serves" : "is " + (right_major ? header->describe_version() : "CUDA " + header->cuda.text());
        if (search_.notes.tracing) {
          search_.notes.trace.push_back(set.label() + " headers: " + place.label + ": " + header->directory() + " " +
                                        verdict);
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
    if (near_miss != nullptr && search_.request.allow_mismatch) {
      unless_allowed(search_, Problem{leader_.describe() + " is compiled against " + near_miss->file + ", which is " +
                                      near_miss->describe_version() + "."});
      return {near_miss, std::nullopt};
    }
    const std::string home = leader_.install->kind() == "toolkit" ? leader_.install->root() : "this environment";
    problem.text = leader_.describe() + " needs " + std::string(set.header) + ", which " +
                   (bound_apart ? binding : home) + " lacks.";
    if (bound_apart) {
      problem.fix = "point " + binding + " at headers of CUDA " + includer.cuda.text() + ", or unset it.";
    } else {
      problem.install = leader_.install;
      problem.wants = chooser_.wants_for(set, Content::header, includer.cuda, leader_.install);
    }
    return {nullptr, problem};
  }

  Chooser& chooser_;
  Search& search_;
  const Piece& leader_;
};

} // namespace

Strings HeaderSets::directories() const {
  Strings result;
  for (const Pieces* pieces : {&needed, &extra}) {
    for (const Piece* piece : *pieces) {
      add_unique(result, piece->directory());
    }
  }
  return result;
}

HeaderSets choose_headers(Chooser& chooser, const Component& component, const Piece* leader) {
  if (component.header.empty()) {
    return {};
  }
  if (leader != nullptr) {
    HeaderWalk walk(chooser, *leader);
    walk.add(component, *leader, false);
    // Without its own header, still learn what else is missing, so that one command mends it all.
    for (const Need& need : walk.sets.problem ? needs_in(component.includes) : std::vector<Need>()) {
      walk.add(component_named(need.name), *leader, need.optional);
    }
    return walk.sets;
  }
  const Pick& pick = chooser.pick(component, Content::header);
  if (pick.piece == nullptr) {
    return {{}, {}, pick.problem};
  }
  HeaderWalk walk(chooser, *pick.piece);
  walk.take(*pick.piece, false);
  return walk.sets;
}

} // namespace cuda_pathfinder::core
