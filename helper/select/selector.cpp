#include "select/selector.hpp"

namespace cuda_pathfinder::core {

Selector::Selector(Inventory& inventory, const Selection& fixed, std::vector<Place> preferred)
    : inventory_(inventory), fixed_(fixed), preferred_(std::move(preferred)) {
  settle_major();
  for (const SelectedFile& file : fixed_.files) {
    const Component* component = find_component(file.component);
    if (component != nullptr && is_file(file.path)) {
      const FileKind content = component->file_kind();
      Install& install = inventory_.installs.with_roots(file.install_roots);
      picks_[{component, content}].artifact =
          &inventory_.examine(*component, content, file.path, file.source, &install);
    }
  }
}

std::string Selector::refusal(const Artifact& artifact) const {
  const Machine& machine = inventory_.machine;
  const Component& component = *artifact.component;
  if (artifact.binary != nullptr && artifact.binary->is_foreign_to(machine.target)) {
    return "is for " + artifact.binary->platform->text() + ", not " + machine.target.text();
  }
  if (artifact.file_kind == FileKind::tool && machine.cross) {
    const Binary& program = inventory_.dynamic_linker.binary(artifact.file);
    return program.is_foreign_to(machine.host) ? "does not run on this machine" : "";
  }
  if (artifact.is_stub && component.kind != ComponentKind::driver) {
    return "is a stub";
  }
  if (!artifact.cuda.first(1).agrees_with(cuda_)) {
    return "is CUDA " + artifact.cuda.text();
  }
  // Headers without a library of their own, such as crt/, are compiled with the runtime's.
  const auto runtime = picks_.find({&component_named("cudart"), FileKind::library});
  if (const Artifact* cudart = runtime != picks_.end() ? runtime->second.artifact : nullptr;
      cudart != nullptr && artifact.file_kind == FileKind::header && component.package->in_toolkit() &&
      artifact.install != cudart->install && !artifact.cuda.agrees_with(cudart->cuda) &&
      !inventory_.request.allow_mismatch) {
    return "is CUDA " + artifact.cuda.text();
  }
  // A library that serves older ones, as nvJitLink does, may be newer than the range.
  const ReleaseRange& range = inventory_.request.require_cuda;
  const bool may_be_newer = !component.versioned_symbol.empty() && !(artifact.cuda < range.lowest());
  if (!range.admits(may_be_newer ? artifact.cuda.first(1) : artifact.cuda)) {
    return "is CUDA " + artifact.cuda.text();
  }
  // A math wheel states no minor, so the runtime wheel beside it speaks for it.
  if (component.package->versioning == Versioning::own_in_toolkit && artifact.cuda.size() == 1 &&
      range.splits(artifact.cuda.major_number())) {
    const Version beside =
        artifact.install->record(package_named("cudart"), FileKind::header, artifact.file, artifact.cuda).version;
    return range.admits(beside) ? "" : "lies beside a runtime of CUDA " + beside.release().text();
  }
  if (component.package->versioning == Versioning::cuda_release && !artifact.cuda.has_minor() && !artifact.defect &&
      !range.text().empty() && (!artifact.cuda.known() || range.splits(artifact.cuda.major_number()))) {
    return "is of a release that cannot be told";
  }
  return {};
}

// Places that come before the search order.
std::vector<Place> Selector::first_places(const Component& component, FileKind content) {
  const Route& route = inventory_.search_order.route(component);
  std::vector<Place> places;
  if (route.has_own_root) {
    return places;
  }
  const auto add = [&](const Place& place) {
    const auto same = [&](const Place& other) {
      return other.install == place.install && other.only_file == place.only_file;
    };
    if (std::none_of(places.begin(), places.end(), same)) {
      places.push_back(place);
    }
  };
  for (const SelectedFile& header : content == FileKind::header ? fixed_.headers : std::vector<SelectedFile>()) {
    if (header.component == component.name) {
      add({header.source, &inventory_.installs.with_roots(header.install_roots)});
    }
  }
  // A library's own root also holds the rest of its package, and may hold what it needs.
  for (const Component* rooted : inventory_.search_order.components_with_root()) {
    const bool needed =
        rooted->is_linked() && !route.ends_at_root() &&
        std::any_of(rooted->dependencies.begin(), rooted->dependencies.end(),
                    [&](const Dependency& each) { return !each.optional && each.name == component.name; });
    if (rooted->package == component.package || needed) {
      for (const Place& place : inventory_.search_order.places(SourceKind::component_root, *rooted)) {
        add({place.source, place.install});
      }
    }
  }
  if (route.ends_at_root()) {
    return places;
  }
  for (const Place& place : preferred_) {
    if (place.only_file.empty() ||
        (content == FileKind::library &&
         library_with_file_name(name_of(place.only_file), inventory_.machine.target) == &component)) {
      add(place);
    }
  }
  // Libraries decide: the rest of a toolkit is first sought where the chosen ones are.
  if ((content != FileKind::library || component.kind == ComponentKind::driver) && component.package->in_toolkit()) {
    for (const auto& [key, picked] : picks_) {
      if (picked.artifact != nullptr && key.first->kind == ComponentKind::library && key.second == FileKind::library &&
          (places.empty() || places.back().install != picked.artifact->install)) {
        add({picked.artifact->source, picked.artifact->install});
      }
    }
  }
  return places;
}

void Selector::for_each_place(const Component& component, FileKind content,
                              const std::function<bool(const Place&)>& visit) {
  const Route& route = inventory_.search_order.route(component);
  if (inventory_.request.one_install && !route.has_own_root && decider_ != nullptr) {
    visit({decider_->source, decider_->install});
    return;
  }
  if (inventory_.request.one_install && !route.ends_at_root() && !fixed_.files.empty()) {
    visit({fixed_.files.front().source, &inventory_.installs.with_roots(fixed_.files.front().install_roots)});
    return;
  }
  for (const Place& place : first_places(component, content)) {
    if (visit(place)) {
      return;
    }
  }
  for (const Source& label : route.sources) {
    for (const Place& place : inventory_.search_order.places(label, component)) {
      if (visit(place)) {
        return;
      }
    }
  }
}

Candidate Selector::pick_afresh(const Component& component, FileKind content) {
  if (component.kind == ComponentKind::driver && content == FileKind::library) {
    return pick_driver(component);
  }
  Notes& notes = inventory_.notes;
  const Artifact* winner = nullptr;
  Strings refused;
  for_each_place(component, content, [&](const Place& place) {
    const Artifacts& artifacts = inventory_.candidates(component, content, place);
    const std::string heading = notes.tracing ? std::string(component.name) + ": " + place.source.label() + ": " : "";
    if (notes.tracing && artifacts.empty()) {
      notes.trace.push_back(heading + "nothing" + (place.install != nullptr ? " in " + place.install->root() : ""));
    }
    for (const Artifact* artifact : artifacts) {
      std::string verdict = refusal(*artifact);
      if (!verdict.empty() && winner == nullptr) {
        add_unique(refused, artifact->file + " " + verdict);
        if (!contains(verdict, " CUDA ") && !inventory_.machine.cross) {
          notes.notice("Passed over " + artifact->file + ", which " + verdict + ".");
        }
      } else if (verdict.empty()) {
        verdict = winner == nullptr ? "wins" : "comes later in the search order";
        winner = winner == nullptr ? artifact : winner;
      }
      if (notes.tracing) {
        notes.trace.push_back(heading + artifact->file + " " + verdict);
      }
    }
    return winner != nullptr && !notes.tracing;
  });
  if (winner == nullptr) {
    return {nullptr, absence(component, content, refused)};
  }
  if (winner->defect.has_value()) {
    return {nullptr, Failure{winner->file + " (" + winner->source.label() + ") " +
                                 describe_defect(*winner->defect, *winner->binary) + ".",
                             {},
                             "remove that file to let the search go on.",
                             winner->install,
                             {{&component, content, winner->cuda}}}};
  }
  if (!winner->cuda.known() && cuda_.known() && component.package->versioning != Versioning::independent &&
      content != FileKind::header) {
    notes.warn("Nothing tells which CUDA major " + winner->file + " is built for; this build uses CUDA " +
               cuda_.first(1).text() + ".");
  }
  return {winner, std::nullopt};
}

const Candidate& Selector::pick(const Component& component, FileKind content) {
  if (const auto known = picks_.find({&component, content}); known != picks_.end()) {
    return known->second;
  }
  Candidate result = pick_afresh(component, content);
  return picks_.emplace(std::pair(&component, content), std::move(result)).first->second;
}

Candidate Selector::pick_driver(const Component& component) {
  Strings refused;
  for (const Artifact* artifact : inventory_.candidates(component, FileKind::library, {SourceKind::system_search})) {
    if (!artifact->defect) {
      return {artifact, std::nullopt};
    }
    refused.push_back(artifact->file + " " + describe_defect(*artifact->defect, *artifact->binary));
    inventory_.notes.notice("Passed over " + artifact->file + ", which " +
                            describe_defect(*artifact->defect, *artifact->binary) + ".");
  }
  // Without a driver, a program can still be linked: against a stub, or on Windows an import library.
  const bool windows = inventory_.machine.target.windows();
  const std::string name =
      windows ? std::string(component.name) + ".lib" : "stubs/lib" + std::string(component.file_stem) + ".so";
  const FileKind content = windows ? FileKind::static_library : FileKind::library;
  const Artifact* stub = nullptr;
  for_each_place(component, FileKind::library, [&](const Place& place) {
    for (const std::string& directory :
         place.install != nullptr ? place.install->directories(*component.package, content) : Strings()) {
      if (stub == nullptr && is_file(under(directory, name))) {
        const Artifact& artifact =
            inventory_.examine(component, content, under(directory, name), place.source, place.install);
        stub = !artifact.defect && refusal(artifact).empty() ? &artifact : nullptr;
      }
    }
    return stub != nullptr;
  });
  if (stub != nullptr) {
    return {stub, std::nullopt};
  }
  Failure problem{
      "the system's loader finds no " +
          expected_file_name(component, inventory_.machine.target, {}).value_or(NamePattern{component.name}).text() +
          ", and no toolkit has a stub of it.",
      refused,
      "install NVIDIA's driver; to build without one, use a toolkit or conda's cuda-driver-dev and "
      "cuda-nvml-dev. Wheels hold no stubs."};
  problem.cause = Failure::Cause::absent;
  return {nullptr, problem};
}

} // namespace cuda_pathfinder::core
