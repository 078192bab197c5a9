#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

Inventory::Inventory(const Machine& the_machine, const Request& the_request, Notes& the_notes)
    : machine(the_machine), request(the_request), notes(the_notes), dynamic_linker(machine), installs(machine),
      search_order(machine, request.hints, installs, dynamic_linker, notes) {}

Strings Inventory::files_from_loader(const Component& component) {
  Strings files;
  for (const NamePattern& pattern : file_names(component, machine.target)) {
    const std::string name = pattern.text();
    std::string file = dynamic_linker.preloaded(name);
    file = file.empty() ? dynamic_linker.find_matching(pattern).file : file;
    // No program asks for libnvvm.so: that is only what one wheel calls its file.
    if (file.empty() || (!files.empty() && ends_with(name, ".so"))) {
      continue;
    }
    file = with_real_directory(file);
    // A link in /usr/local/lib only makes an install visible; the install's own directory is the one to pin.
    if (dynamic_linker.is_system_directory(parent_of(file))) {
      const std::string home = under(parent_of(real_path(file)), name);
      file = same_file(home, file) ? home : file;
    }
    files.push_back(file);
  }
  return files;
}

bool Inventory::holds(const std::string& directory, const std::string& name, FileKind content,
                      const std::string& label) {
  // A directory that is asked for many names is cheaper to list, unless it is one of the system's large ones.
  constexpr int lookups_before_listing = 12;
  Listing& listing = listings_[directory];
  if (++listing.lookups == lookups_before_listing && !machine.host.windows() &&
      !dynamic_linker.is_system_directory(directory)) {
    const Strings names = list_directory(directory);
    listing.names.insert(names.begin(), names.end());
  }
  if (!listing.names.empty() && listing.names.count(name.substr(0, name.find('/'))) == 0) {
    return false;
  }
  const std::string file = under(directory, name);
  const FileType type = file_type(file);
  if (type == FileType::denied) {
    notes.warn(directory + " (" + label + ") cannot be read, and was not searched.");
    return false;
  }
  // Whatever has a library's name counts, so that a damaged one is named.
  if (content == FileKind::library || content == FileKind::static_library) {
    return type != FileType::missing || is_link(file);
  }
  return type == FileType::regular && (content != FileKind::tool || machine.host.windows() || is_executable(file));
}

Strings Inventory::files_in(const Component& component, FileKind content, const Place& place) {
  const std::vector<NamePattern> names =
      content == FileKind::header ? std::vector<NamePattern>{NamePattern{component.header}}
                                  : file_names(component, content == FileKind::tool ? machine.host : machine.target);
  Strings files;
  for (const std::string& directory : place.install->directories(*component.package, content)) {
    if (!place.within.empty() && !is_within(directory, place.within)) {
      continue;
    }
    for (const NamePattern& name : names) {
      Strings found;
      if (!name.is_exact() || (machine.target.windows() && content == FileKind::library)) {
        found = list_matching(directory, name);
      } else if (holds(directory, name.start(), content, place.label)) {
        found = {under(directory, name.start())};
      }
      // The same file under a second name, as in conda's lib/, is no second candidate.
      for (const std::string& file : found) {
        if (std::none_of(files.begin(), files.end(),
                         [&](const std::string& other) { return same_file(other, file); })) {
          files.push_back(file);
        }
      }
    }
  }
  for (const std::string& directory : place.install->unreadable_directories()) {
    notes.warn(directory + " (" + place.label + ") cannot be read, and was not searched.");
  }
  return files;
}

void Inventory::inspect(Artifact& artifact) {
  const Binary& binary = dynamic_linker.binary(artifact.file);
  const bool windows = machine.target.windows();
  const Binary::Format shared = windows ? Binary::Format::pe : Binary::Format::elf;
  artifact.binary = &binary;
  artifact.defect = binary.defect;
  artifact.stub = artifact.content == FileKind::library &&
                  (ends_with(parent_of(artifact.file), "/stubs") ||
                   (is_link(artifact.file) && ends_with(parent_of(real_path(artifact.file)), "/stubs")));
  if (artifact.defect.has_value() || binary.is_foreign_to(machine.target)) {
    return;
  }
  if (artifact.content == FileKind::static_library) {
    if (binary.format != Binary::Format::archive) {
      artifact.defect = Defect::not_a_static_library;
    }
  } else if (binary.format != shared || !binary.is_library) {
    artifact.defect = Defect::not_a_shared_library;
  } else if (const std::string name = name_of(artifact.file); !binary.soname.empty() && binary.soname != name) {
    // Programs will ask for the SONAME, so that is the name to report; a link from one major to another lies.
    const std::string by_soname = under(parent_of(artifact.file), binary.soname);
    if (!major_in_file_name(*artifact.component, name)
             .agrees_with(major_in_file_name(*artifact.component, binary.soname))) {
      artifact.defect = Defect::soname_of_another_major;
    } else if (same_file(by_soname, artifact.file)) {
      artifact.file = by_soname;
    }
  }
}

const Artifact& Inventory::artifact_at(const Component& component, FileKind content, const std::string& file,
                                       const std::string& label, Install* install) {
  Artifact& artifact = artifacts_.emplace_back(Artifact{&component, content, file, label, install});
  if (install == nullptr) {
    const std::string include_directory =
        content == FileKind::header ? without_tail(real_path(file), component.header) : "";
    artifact.install = include_directory.empty() ? &installs.owner_of(file) : installs.at(include_directory).front();
  }
  if (content == FileKind::library || content == FileKind::static_library) {
    inspect(artifact);
  }
  if (component.kind != ComponentKind::driver || content == FileKind::header || artifact.stub) {
    identify(artifact, machine.target);
  } else {
    const std::string name = name_of(real_path(file));
    artifact.version = Version::parse(name.substr(std::min(name.find(".so."), name.size() - 4) + 4));
  }
  return artifact;
}

const Artifacts& Inventory::candidates(const Component& component, FileKind content, const Place& place) {
  const auto [entry, added] =
      candidates_.try_emplace({&component, content, place.install, place.label, place.within + place.file});
  if (!added) {
    return entry->second;
  }
  Strings files;
  if (!place.file.empty()) {
    files.resize(is_file(place.file) ? 1 : 0, place.file);
  } else if (place.install != nullptr) {
    // Several sources often lead to one install.
    const auto [known, is_new] = files_.try_emplace({&component, content, place.install, "", place.within});
    files = is_new ? known->second = files_in(component, content, place) : known->second;
  } else if (content == FileKind::library && !component.other_vendors_use_file_name) {
    files = files_from_loader(component);
  }
  for (const std::string& file : files) {
    entry->second.push_back(&artifact_at(component, content, file, place.label, place.install));
  }
  // Of two CUPTI DLLs in one directory, the one that is known to be of the install's release comes first.
  std::stable_partition(entry->second.begin(), entry->second.end(),
                        [&](const Artifact* artifact) { return !machine.target.windows() || !artifact->guessed; });
  std::stable_partition(entry->second.begin(), entry->second.end(), [&](const Artifact* artifact) {
    return files.size() < 2 || !machine.target.windows() || artifact->cuda.agrees_with(artifact->install->release());
  });
  return entry->second;
}

} // namespace cuda_pathfinder::core
