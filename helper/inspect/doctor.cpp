#include "inspect/doctor.hpp"

#include "select/resolve.hpp"

namespace cuda_pathfinder::core {
namespace {

void look_at(Inventory& inventory, const Place& place, std::vector<Diagnosis::Seen>& installs) {
  for (const Component& component : catalog()) {
    if (component.kind != ComponentKind::library) {
      continue;
    }
    for (const Artifact* artifact : inventory.candidates(component, FileKind::library, place)) {
      auto seen = std::find_if(installs.begin(), installs.end(),
                               [&](const auto& each) { return each.install == artifact->install; });
      if (seen == installs.end()) {
        seen = installs.insert(seen, {artifact->install, {}, {}});
      }
      add_unique(seen->labels, place.source.label());
      if (artifact->cuda.has_minor()) {
        add_unique(seen->releases, artifact->cuda.text());
      }
    }
  }
}

std::vector<Diagnosis::Seen> installs_seen(Inventory& inventory) {
  std::vector<Diagnosis::Seen> installs;
  for (const Source& label : default_search_order()) {
    for (const Component& component : catalog()) {
      if (label == SourceKind::component_root || &component == catalog().data()) {
        for (const Place& place : inventory.search_order.places(label, component)) {
          look_at(inventory, place, installs);
        }
      }
    }
  }
  Strings others = list_matching(inventory.machine.sysroot + "/usr/local", {"cuda-", Placeholder::any_version});
  others.push_back(inventory.machine.path_variable("CUDA_HOME"));
  for (const std::string& directory : others) {
    for (const Place& place : inventory.search_order.places_at(SourceKind::not_searched, directory)) {
      if (std::none_of(installs.begin(), installs.end(),
                       [&](const auto& each) { return each.install == place.install; })) {
        look_at(inventory, place, installs);
      }
    }
  }
  return installs;
}

void note_driver(Inventory& inventory) {
  const Machine& machine = inventory.machine;
  const Artifacts& drivers =
      inventory.candidates(component_named("cuda"), FileKind::library, {SourceKind::system_search});
  const std::string wsl = machine.sysroot + "/usr/lib/wsl/lib/libcuda.so.1";
  if (drivers.empty()) {
    inventory.notes.notice("The system's loader finds no driver. Building needs none.");
  } else if (const std::string& file = drivers.front()->file; drivers.front()->is_stub) {
    inventory.notes.warn("The loader takes the stub " + file +
                         " for the driver; take its directory out of LD_LIBRARY_PATH.");
  } else if (is_file(wsl) && !same_file(wsl, file)) {
    inventory.notes.warn("Under WSL only " + wsl + " reaches the GPU, but the loader takes " + file +
                         "; remove the Linux driver's packages.");
  } else if (contains(file, "/compat/")) {
    inventory.notes.notice("The driver is the forward-compatibility " + file +
                           "; error 803 means that it does not suit the kernel's.");
  }
}

void note_unpinned(Inventory& inventory, const Resolution& answer) {
  for (const ResolvedComponent& result : answer.components) {
    if (!result.found() || !result.requested.required || result.requested.component->kind != ComponentKind::library ||
        result.leading_file == nullptr) {
      continue;
    }
    const LibraryMatch hit = inventory.dynamic_linker.find(result.leading_file->soname());
    if (hit && !same_file(hit.file, result.leading_file->file)) {
      inventory.notes.notice("A program without our run path would load " + hit.file + " (" +
                             lookup_rule_name(hit.rule) + ").");
    }
  }
}

} // namespace

Diagnosis diagnose(Inventory& inventory) {
  Diagnosis diagnosis{{}, resolve(inventory)};
  diagnosis.installs = installs_seen(inventory);
  Strings unusable;
  for (const NamedFailure& each : diagnosis.answer.optional_failures()) {
    if (!each.failure->is_absence()) {
      unusable.push_back(each.name);
    }
  }
  if (!unusable.empty()) {
    inventory.notes.notice("Found, but not usable with these: " + join(unusable, " ") +
                           ". Name one to `doctor` to see why.");
  }
  note_driver(inventory);
  note_unpinned(inventory, diagnosis.answer);
  if (inventory.dynamic_linker.cache().damaged()) {
    inventory.notes.warn("The loader's cache, /etc/ld.so.cache, is damaged; run ldconfig as root.");
  }
  return diagnosis;
}

} // namespace cuda_pathfinder::core
