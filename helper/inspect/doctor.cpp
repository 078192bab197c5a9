#include "inspect/doctor.hpp"

#include "select/resolve.hpp"

namespace cuda_pathfinder::core {
namespace {

void look_at(Search& search, const Place& place, std::vector<Diagnosis::Seen>& installs) {
  for (const Component& component : catalog()) {
    if (component.kind != Kind::library) {
      continue;
    }
    for (const Piece* piece : search.candidates(component, Content::library, place)) {
      auto seen = std::find_if(installs.begin(), installs.end(),
                               [&](const auto& each) { return each.install == piece->install; });
      if (seen == installs.end()) {
        seen = installs.insert(seen, {piece->install, {}, {}});
      }
      add_unique(seen->labels, place.label);
      if (piece->cuda.has_minor()) {
        add_unique(seen->releases, piece->cuda.text());
      }
    }
  }
}

std::vector<Diagnosis::Seen> installs_seen(Search& search) {
  std::vector<Diagnosis::Seen> installs;
  for (const std::string& label : Sources::all_labels()) {
    for (const Component& component : catalog()) {
      if (label == label::component_root || &component == catalog().data()) {
        for (const Place& place : search.sources.places(label, component)) {
          look_at(search, place, installs);
        }
      }
    }
  }
  Strings others = glob_directory(search.machine.sysroot + "/usr/local", "cuda-#");
  others.push_back(search.machine.path_variable("CUDA_HOME"));
  for (const std::string& directory : others) {
    for (const Place& place : search.sources.places_at("not searched", directory)) {
      if (std::none_of(installs.begin(), installs.end(),
                       [&](const auto& each) { return each.install == place.install; })) {
        look_at(search, place, installs);
      }
    }
  }
  return installs;
}

void note_driver(Search& search) {
  const Machine& machine = search.machine;
  const Pieces& drivers = search.candidates(component_named("cuda"), Content::library, {label::system_search});
  const std::string wsl = machine.sysroot + "/usr/lib/wsl/lib/libcuda.so.1";
  if (drivers.empty()) {
    search.notes.notice("The system's loader finds no driver. Building needs none.");
  } else if (const std::string& file = drivers.front()->file; drivers.front()->stub) {
    search.notes.warn("The loader takes the stub " + file +
                      " for the driver; take its directory out of LD_LIBRARY_PATH.");
  } else if (is_file(wsl) && !same_file(wsl, file)) {
    search.notes.warn("Under WSL only " + wsl + " reaches the GPU, but the loader takes " + file +
                      "; remove the Linux driver's packages.");
  } else if (contains(file, "/compat/")) {
    search.notes.notice("The driver is the forward-compatibility " + file +
                        "; error 803 means that it does not suit the kernel's.");
  }
}

void note_unpinned(Search& search, const Answer& answer) {
  for (const Result& result : answer.results) {
    if (!result.found() || !result.wanted.required || result.wanted.component->kind != Kind::library ||
        result.leader == nullptr) {
      continue;
    }
    const LoaderHit hit = search.loader.find(result.leader->load_name());
    if (hit && !same_file(hit.file, result.leader->file)) {
      search.notes.notice("A program without our run path would load " + hit.file + " (" + hit.rule + ").");
    }
  }
}

} // namespace

Diagnosis diagnose(Search& search) {
  Diagnosis diagnosis{{}, resolve(search)};
  diagnosis.installs = installs_seen(search);
  Strings unusable;
  for (const NamedProblem& each : diagnosis.answer.problems(false)) {
    if (each.problem->cause != Problem::Cause::absent) {
      unusable.push_back(each.name);
    }
  }
  if (!unusable.empty()) {
    search.notes.notice("Found, but not usable with these: " + join(unusable, " ") +
                        ". Name one to `doctor` to see why.");
  }
  note_driver(search);
  note_unpinned(search, diagnosis.answer);
  if (search.loader.cache().damaged()) {
    search.notes.warn("The loader's cache, /etc/ld.so.cache, is damaged; run ldconfig as root.");
  }
  return diagnosis;
}

} // namespace cuda_pathfinder::core
