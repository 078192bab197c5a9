#include "select/selector.hpp"

namespace cuda_pathfinder::core {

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
  // A math wheel states no minor, so the runtime wheel beside it speaks for it.
  if (component.package->numbering == Numbering::toolkit && piece.cuda.size() == 1 &&
      range.splits(piece.cuda.major_number())) {
    const Version beside =
        piece.install->record(package_named("cudart"), Content::header, piece.file, piece.cuda).version;
    return range.admits(beside) ? "" : "lies beside a runtime of CUDA " + beside.release().text();
  }
  if (component.package->numbering == Numbering::release && !piece.cuda.has_minor() && piece.defect.empty() &&
      !range.text().empty() && (!piece.cuda.known() || range.splits(piece.cuda.major_number()))) {
    return "is of a release that cannot be told";
  }
  return {};
}

// Places that come before the search order.
std::vector<Place> Chooser::first_places(const Component& component, Content content) {
  const Route& route = search_.sources.route(component);
  std::vector<Place> places;
  if (route.own_root) {
    return places;
  }
  const auto add = [&](const Place& place) {
    const auto same = [&](const Place& other) { return other.install == place.install && other.file == place.file; };
    if (std::none_of(places.begin(), places.end(), same)) {
      places.push_back(place);
    }
  };
  for (const Choice::File& header : content == Content::header ? fixed_.headers : std::vector<Choice::File>()) {
    if (header.component == component.name) {
      add({header.label, &search_.installs.with_roots(header.roots)});
    }
  }
  // A library's own root also holds the rest of its package, and may hold what it needs.
  for (const Component* rooted : search_.sources.rooted_components()) {
    const bool needed = rooted->is_linked() && !route.bound() && has(words(rooted->dependencies), component.name);
    if (rooted->package == component.package || needed) {
      for (const Place& place : search_.sources.places(label::component_root, *rooted)) {
        add({place.label, place.install});
      }
    }
  }
  if (route.bound()) {
    return places;
  }
  for (const Place& place : preferred_) {
    if (place.file.empty() || (content == Content::library &&
                               library_with_file_name(name_of(place.file), search_.machine.target) == &component)) {
      add(place);
    }
  }
  // Libraries decide: the rest of a toolkit is first sought where the chosen ones are.
  if ((content != Content::library || component.kind == Kind::driver) && component.package->in_toolkit()) {
    for (const auto& [key, picked] : picks_) {
      if (picked.piece != nullptr && key.first->kind == Kind::library && key.second == Content::library &&
          (places.empty() || places.back().install != picked.piece->install)) {
        add({picked.piece->label, picked.piece->install});
      }
    }
  }
  return places;
}

void Chooser::for_each_place(const Component& component, Content content,
                             const std::function<bool(const Place&)>& visit) {
  const Route& route = search_.sources.route(component);
  if (search_.request.one_install && !route.own_root && decider_ != nullptr) {
    visit({decider_->label, decider_->install});
    return;
  }
  if (search_.request.one_install && !route.bound() && !fixed_.files.empty()) {
    visit({fixed_.files.front().label, &search_.installs.with_roots(fixed_.files.front().roots)});
    return;
  }
  for (const Place& place : first_places(component, content)) {
    if (visit(place)) {
      return;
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
        if (!contains(verdict, " CUDA ") && !search_.machine.cross) {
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

} // namespace cuda_pathfinder::core
