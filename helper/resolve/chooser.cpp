#include "resolve/chooser.hpp"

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

Chooser::Chooser(Search& search, const Choice& fixed, std::vector<Place> preferred)
    : search_(search), fixed_(fixed), preferred_(std::move(preferred)) {
  settle_major();
  for (const Choice::File& file : fixed_.files) {
    const Component* component = find_component(file.component);
    if (component != nullptr && is_file(file.path)) {
      const Content content = content_of(*component);
      Install& install = search_.installs.with_roots(file.roots);
      picks_[{component, content}].piece = &search_.piece_at(*component, content, file.path, file.label, &install);
    }
  }
}

void Chooser::settle_major() {
  const ReleaseRange& range = search_.request.require_cuda;
  if (fixed_.cuda.known()) {
    cuda_ = fixed_.cuda;
    reason_ = "which this build already uses";
    if (!range.admits(cuda_)) {
      contradiction_ = {"CudaPathfinder_REQUIRE_CUDA is " + range.text() +
                            ", but an earlier find_package call chose CUDA " + cuda_.text() + ".",
                        {},
                        "set CudaPathfinder_REQUIRE_CUDA before the first call."};
    }
    return;
  }
  // Toolkit components decide; only without any do cuDNN and the like.
  std::vector<Wanted> voters;
  for (const bool toolkit : {true, false}) {
    for (const Wanted& wanted : voters.empty() ? search_.request.wanted : std::vector<Wanted>()) {
      const Package& package = *wanted.component->package;
      if (package.in_toolkit() == toolkit && package.numbering != Numbering::independent) {
        voters.push_back(wanted);
      }
    }
  }
  for (const std::string& label : search_.sources.labels()) {
    if (vote(label, voters)) {
      break;
    }
  }
  if (!range.text().empty()) {
    reason_ = "as CudaPathfinder_REQUIRE_CUDA is " + range.text();
  }
}

// Where one place holds two majors, the one that has more of the request wins, and then the newer.
bool Chooser::vote(const std::string& label, const std::vector<Wanted>& voters) {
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
    return false;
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
  return true;
}

std::string Chooser::refusal(const Piece& piece) const {
  const Machine& machine = search_.machine;
  const Component& component = *piece.component;
  if (piece.binary != nullptr && piece.binary->is_foreign_to(machine.target)) {
    return "is for " + piece.binary->platform->text() + ", not " + machine.target.text();
  }
  if (piece.content == Content::tool && machine.cross) {
    const Binary& program = search_.loader.binary(piece.file);
    return program.is_foreign_to(machine.host) ? "does not run on this machine" : "";
  }
  if (piece.stub && component.kind != Kind::driver) {
    return "is a stub";
  }
  if (!piece.cuda.first(1).agrees_with(cuda_)) {
    return "is CUDA " + piece.cuda.text();
  }
  // Headers without a library of their own, such as crt/, are compiled with the runtime's.
  const auto runtime = picks_.find({&component_named("cudart"), Content::library});
  if (const Piece* cudart = runtime != picks_.end() ? runtime->second.piece : nullptr;
      cudart != nullptr && piece.content == Content::header && component.package->in_toolkit() &&
      piece.install != cudart->install && !piece.cuda.agrees_with(cudart->cuda) && !search_.request.allow_mismatch) {
    return "is CUDA " + piece.cuda.text();
  }
  // A library that serves older ones, as nvJitLink does, may be newer than the range.
  const ReleaseRange& range = search_.request.require_cuda;
  const bool may_be_newer = !component.release_symbol.empty() && !(piece.cuda < range.lowest());
  if (!range.admits(may_be_newer ? piece.cuda.first(1) : piece.cuda)) {
    return "is CUDA " + piece.cuda.text();
  }
  if (component.package->numbering == Numbering::release && !piece.cuda.has_minor() && piece.defect.empty() &&
      !range.text().empty() && (!piece.cuda.known() || range.splits(piece.cuda.major_number()))) {
    return "is of a release that cannot be told";
  }
  return {};
}

void Chooser::for_each_place(const Component& component, Content content,
                             const std::function<bool(const Place&)>& visit) {
  const Route& route = search_.sources.route(component);
  if (search_.request.one_install && !route.own_root) {
    const Choice::File* settled = fixed_.files.empty() ? nullptr : &fixed_.files.front();
    if (decider_ != nullptr || settled != nullptr) {
      visit(decider_ != nullptr ? Place{decider_->label, decider_->install}
                                : Place{settled->label, &search_.installs.with_roots(settled->roots)});
    }
    return;
  }
  if (!route.bound()) {
    std::vector<Place> first = preferred_;
    // Libraries decide: the rest of a toolkit is first sought where the chosen ones are.
    if ((content != Content::library || component.kind == Kind::driver) && component.package->in_toolkit()) {
      for (const auto& [key, picked] : picks_) {
        const auto listed = [&piece = picked.piece](const Place& place) { return place.install == piece->install && place.file.empty(); };
        if (picked.piece != nullptr && key.first->kind == Kind::library && key.second == Content::library &&
            std::none_of(first.begin(), first.end(), listed)) {
          first.push_back({picked.piece->label, picked.piece->install});
        }
      }
    }
    for (const Place& place : first) {
      const bool for_another =
          !place.file.empty() && library_with_file_name(name_of(place.file), search_.machine.target) != &component;
      if (!for_another && (place.file.empty() || content == Content::library) && visit(place)) {
        return;
      }
    }
  }
  for (const std::string& label : route.labels) {
    for (const Place& place : search_.sources.places(label, component)) {
      if (visit(place)) {
        return;
      }
    }
  }
}

Pick Chooser::pick_afresh(const Component& component, Content content) {
  if (component.kind == Kind::driver && content == Content::library) {
    return pick_driver(component);
  }
  Notes& notes = search_.notes;
  const Piece* winner = nullptr;
  Strings refused;
  for_each_place(component, content, [&](const Place& place) {
    const Pieces& pieces = search_.candidates(component, content, place);
    const std::string heading = notes.tracing ? component.label() + ": " + place.label + ": " : "";
    if (notes.tracing && pieces.empty()) {
      notes.trace.push_back(heading + "nothing" + (place.install != nullptr ? " in " + place.install->root() : ""));
    }
    for (const Piece* piece : pieces) {
      std::string verdict = refusal(*piece);
      if (!verdict.empty() && winner == nullptr) {
        add_unique(refused, piece->file + " " + verdict);
        if (!starts_with(verdict, "is CUDA") && !search_.machine.cross) {
          notes.notice("Passed over " + piece->file + ", which " + verdict + ".");
        }
      } else if (verdict.empty()) {
        verdict = winner == nullptr ? "wins" : "comes later in the search order";
        winner = winner == nullptr ? piece : winner;
      }
      if (notes.tracing) {
        notes.trace.push_back(heading + piece->file + " " + verdict);
      }
    }
    return winner != nullptr && !notes.tracing;
  });
  if (winner == nullptr) {
    return {nullptr, absence(component, content, refused)};
  }
  if (!winner->defect.empty()) {
    return {nullptr, Problem{winner->file + " (" + winner->label + ") " + winner->defect + ".",
                             {},
                             "remove that file to let the search go on.",
                             winner->install,
                             {{&component, content, winner->cuda}}}};
  }
  if (!winner->cuda.known() && cuda_.known() && component.package->numbering != Numbering::independent &&
      content != Content::header) {
    notes.warn("Nothing tells which CUDA major " + winner->file + " is built for; this build uses CUDA " +
               cuda_.first(1).text() + ".");
  }
  return {winner, std::nullopt};
}

const Pick& Chooser::pick(const Component& component, Content content) {
  if (const auto known = picks_.find({&component, content}); known != picks_.end()) {
    return known->second;
  }
  Pick result = pick_afresh(component, content);
  return picks_.emplace(std::pair(&component, content), std::move(result)).first->second;
}

Pick Chooser::pick_driver(const Component& component) {
  Strings refused;
  for (const Piece* piece : search_.candidates(component, Content::library, {label::system_search})) {
    if (piece->defect.empty()) {
      return {piece, std::nullopt};
    }
    refused.push_back(piece->file + " " + piece->defect);
    search_.notes.notice("Passed over " + piece->file + ", which " + piece->defect + ".");
  }
  // Without a driver, a program can still be linked: against a stub, or on Windows an import library.
  const bool windows = search_.machine.target.windows();
  const std::string name = windows ? component.label() + ".lib" : "stubs/lib" + std::string(component.stem) + ".so";
  const Content content = windows ? Content::archive : Content::library;
  const Piece* stub = nullptr;
  for_each_place(component, Content::library, [&](const Place& place) {
    for (const std::string& directory :
         place.install != nullptr ? place.install->directories(*component.package, content) : Strings()) {
      if (stub == nullptr && is_file(under(directory, name))) {
        const Piece& piece = search_.piece_at(component, content, under(directory, name), place.label, place.install);
        stub = piece.defect.empty() && refusal(piece).empty() ? &piece : nullptr;
      }
    }
    return stub != nullptr;
  });
  if (stub != nullptr) {
    return {stub, std::nullopt};
  }
  Problem problem{"the system's loader finds no " + join(file_names(component, search_.machine.target), " or ") +
                      ", and no toolkit has a stub of it.",
                  refused,
                  "install NVIDIA's driver; to build without one, use a toolkit or conda's cuda-driver-dev and "
                  "cuda-nvml-dev. Wheels hold no stubs."};
  problem.cause = Problem::Cause::absent;
  return {nullptr, problem};
}

/// The install that a missing component should be added to.
Install* Chooser::home_for(const Component& component) {
  const Route& route = search_.sources.route(component);
  const bool bound = route.bound();
  if (!bound && decider_ != nullptr && (decider_->install->kind() != "toolkit" || component.package->in_toolkit())) {
    return decider_->install;
  }
  const Hints& hints = search_.request.hints;
  const bool python_first = !hints.venv.empty() || (hints.conda.empty() && !hints.python.empty());
  for (const std::string& each : route.labels) {
    if (bound || each == (python_first ? label::site_packages : label::conda)) {
      if (const std::vector<Place>& places = search_.sources.places(each, component); !places.empty()) {
        return places.front().install;
      }
    }
  }
  return nullptr;
}

std::vector<Want> Chooser::wants_for(const Component& component, Content content, const Version& cuda,
                                     Install* install) {
  std::vector<Want> wants{{&component, content, cuda}};
  const auto add = [&](std::string_view list, bool header) {
    for (const Need& need : needs_in(list)) {
      const Component& needed = component_named(need.name);
      const Content kind = header ? Content::header : content_of(needed);
      const auto listed = [&](const Want& want) { return want.component == &needed && want.content == kind; };
      const auto fits = [&](const Piece* piece) { return piece->cuda.first(1).agrees_with(cuda); };
      const Pieces present = install != nullptr ? search_.candidates(needed, kind, {"", install}) : Pieces();
      if (!need.optional && std::none_of(wants.begin(), wants.end(), listed) &&
          std::none_of(present.begin(), present.end(), fits)) {
        wants.push_back({&needed, kind, cuda});
      }
    }
  };
  for (std::size_t index = 0; index < wants.size(); ++index) { // NOLINT(modernize-loop-convert): the list grows
    const Component& each = *wants[index].component;
    add(each.includes, true);
    add(each.dependencies, false);
  }
  return wants;
}

Problem Chooser::absence(const Component& component, Content content, Strings refused) {
  const Platform& platform = content == Content::tool ? search_.machine.host : search_.machine.target;
  Problem problem{{}, std::move(refused)};
  problem.cause = Problem::Cause::absent;
  const Strings names =
      content == Content::header ? Strings{std::string(component.header)} : file_names(component, platform);
  if (names.empty()) {
    problem.text = "NVIDIA does not ship it for " + platform.text() + ".";
    return problem;
  }
  const ReleaseRange& range = search_.request.require_cuda;
  const Version cuda = cuda_.known() ? cuda_ : range.lowest();
  const auto of_this_major = std::find_if(names.begin(), names.end(), [&](const std::string& name) {
    return major_in_file_name(component, name).agrees_with(cuda.first(1));
  });
  std::string what = replace_all(of_this_major != names.end() ? *of_this_major : names.front(), "#", "*");
  what = cuda.known() || content != Content::library || platform.windows()
             ? what
             : what.substr(0, what.find(".so") + 3) + ".*";
  if (cuda.known() && component.package->numbering != Numbering::independent) {
    what += " for CUDA " + (range.text().empty() ? cuda.first(1).text() : range.text()) + ", " + reason_ + ",";
  }
  if (const auto& [route_labels, variable, roots, own_root] = search_.sources.route(component); !variable.empty()) {
    const bool exists = std::any_of(roots.begin(), roots.end(), is_directory);
    problem.text =
        "no " + what + " is in " + variable + " (" + join(roots, ";") + (exists ? ")." : "), which is no directory.");
    problem.fix = "point " + variable + " at an install that has it, or unset it.";
    if (!exists) {
      return problem;
    }
  } else {
    const Strings& labels = search_.request.hints.labels;
    problem.text = "no " + what + " is in " +
                   (labels.empty() ? "any wheel, conda environment or toolkit that was searched."
                                   : join(labels, ", ") + " (CudaPathfinder_SOURCES).");
    if (!problem.refused.empty() && decider_ != nullptr && range.text().empty() &&
        contains(problem.refused[0], " is CUDA ")) {
      const Version other = Version::parse(problem.refused[0].substr(problem.refused[0].rfind(' ') + 1));
      problem.fix = "build for the other major with -DCudaPathfinder_REQUIRE_CUDA=" + other.first(1).text();
    }
  }
  problem.install = home_for(component);
  problem.wants = wants_for(component, content, cuda, problem.install);
  return problem;
}

} // namespace cuda_pathfinder::core
