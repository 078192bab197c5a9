#include "find/inventory.hpp"

#include "catalog/file_names.hpp"
#include "find/driver_files.hpp"
#include "find/exclusions.hpp"
#include "find/identify.hpp"
#include "messages/note_message.hpp"

namespace cuda_pathfinder::core {
namespace {

/// An upgrade on Windows can leave the old CUPTI DLL beside the new one, since their names differ. Puts first the
/// DLLs that fit their install's release, and among those the ones whose version is not a guess.
void prefer_current_dlls(Artifacts& dlls) {
  std::stable_partition(dlls.begin(), dlls.end(), [](const Artifact* dll) { return !dll->version_is_guessed; });
  std::stable_partition(dlls.begin(), dlls.end(),
                        [](const Artifact* dll) { return dll->cuda.agrees_with(dll->install->release()); });
}

} // namespace

Inventory::Inventory(const Machine& the_machine, const Request& the_request)
    : machine(the_machine), request(the_request), dynamic_linker(machine), installs(machine),
      search_order(machine, request, installs, dynamic_linker, notes) {}

const Artifacts& Inventory::candidates(const Component& component, FileKind file_kind, const Place& place) {
  const auto [entry, is_new] =
      candidates_.try_emplace({&component, file_kind, place.install, place.only_directory, place.source});
  Artifacts& found = entry->second;
  if (is_new) {
    for (const std::string& file : files_in_place(component, file_kind, place)) {
      const Artifact& artifact = examine(component, file_kind, file, place.source, place.install);
      // The enabled compiler and the machine's driver are in use whatever the search ignores.
      const bool is_in_use = place.source == SourceKind::cuda_compiler ||
                             (component.kind == ComponentKind::driver && place.install == nullptr);
      const Exclusions& exclusions = request.hints.exclusions;
      if (is_in_use || (!is_ignored(exclusions, *artifact.install) && !is_in_ignored_directory(exclusions, file))) {
        found.push_back(&artifact);
      } else {
        ignored_files_.push_back(&artifact);
      }
    }
    if (machine.target.windows() && found.size() > 1) {
      prefer_current_dlls(found);
    }
  }
  return found;
}

Strings Inventory::files_in_place(const Component& component, FileKind file_kind, const Place& place) {
  if (place.install != nullptr) {
    const auto [entry, is_new] =
        files_in_install_.try_emplace({&component, file_kind, place.install, place.only_directory});
    if (is_new) {
      entry->second = files_in_install(component, file_kind, place);
    }
    return entry->second;
  }
  if (file_kind == FileKind::library && !component.other_vendors_use_file_name) {
    return files_from_dynamic_linker(component);
  }
  return {};
}

Strings Inventory::files_from_dynamic_linker(const Component& component) {
  Strings files;
  const Strings existing = dynamic_linker.names_starting_with(soname_prefix(component));
  for (const NamePattern& pattern : library_names(component, machine.target, existing)) {
    const std::string name = pattern.text();
    // Programs ask for libnvvm.so.4. The name libnvvm.so counts only where there is no such file.
    if (!files.empty() && ends_with(name, ".so")) {
      continue;
    }
    std::string file = dynamic_linker.file_in_use(pattern);
    if (file.empty()) {
      continue;
    }
    file = with_real_directory(file);
    // A link in a directory such as /usr/local/lib only makes an install visible. Report the install's own file.
    if (dynamic_linker.is_system_directory(parent_of(file))) {
      if (const std::string in_install = under(parent_of(real_path(file)), name); same_file(in_install, file)) {
        file = in_install;
      }
    }
    files.push_back(file);
  }
  return files;
}

Strings Inventory::files_in_install(const Component& component, FileKind file_kind, const Place& place) {
  Strings files;
  for (const std::string& directory : place.install->directories(*component.package, file_kind)) {
    if (!place.only_directory.empty() && !is_within(directory, place.only_directory)) {
      continue;
    }
    for (const NamePattern& name : names_to_try(component, file_kind, directory)) {
      for (const std::string& file : files_named(directory, name, file_kind, place.source)) {
        // A second name for the same file, as conda has in lib/, is not a second candidate.
        const auto is_same = [&](const std::string& other) { return same_file(other, file); };
        if (!has_any(files, is_same)) {
          files.push_back(file);
        }
      }
    }
  }
  for (const std::string& directory : place.install->unreadable_directories()) {
    notes.warn(note::unreadable_directory(directory, place.source));
  }
  return files;
}

std::vector<NamePattern> Inventory::names_to_try(const Component& component, FileKind file_kind,
                                                 const std::string& directory) {
  if (file_kind == FileKind::header) {
    return {NamePattern{component.header}};
  }
  if (file_kind == FileKind::library) {
    return library_names(component, machine.target, listings_.names_starting_with(directory, soname_prefix(component)));
  }
  return file_names(component, file_kind == FileKind::tool ? machine.host : machine.target);
}

Strings Inventory::files_named(const std::string& directory, const NamePattern& name, FileKind file_kind,
                               const Source& source) {
  // The name of a DLL may be in any letter case, also on the disk of a Linux machine that builds for Windows.
  if (!name.is_exact() || (machine.target.windows() && file_kind == FileKind::library)) {
    return list_matching(directory, name);
  }
  // A shared library has many possible names, so one listing of its directory is cheaper than trying each.
  // The listing is empty if the directory cannot be read.
  if (file_kind == FileKind::library) {
    const Strings& listing = listings_.names_in(directory);
    if (!listing.empty() && !std::binary_search(listing.begin(), listing.end(), name.start())) {
      return {};
    }
  }
  const std::string file = under(directory, name.start());
  const FileType type = file_type(file);
  if (type == FileType::denied) {
    notes.warn(note::unreadable_directory(directory, source));
    return {};
  }
  bool counts = type == FileType::regular;
  if (file_kind == FileKind::library || file_kind == FileKind::static_library) {
    // Anything that has a library's name counts, so that a damaged library is reported and not passed over.
    counts = type != FileType::missing || is_link(file);
  } else if (file_kind == FileKind::tool && !machine.host.windows()) {
    counts = counts && is_executable(file);
  }
  return counts ? Strings{file} : Strings();
}

void Inventory::examine_binary(Artifact& artifact) {
  const Binary& binary = dynamic_linker.binary(artifact.file);
  artifact.binary = &binary;
  artifact.defect = binary.defect;
  artifact.is_stub = artifact.file_kind == FileKind::library && is_stub_file(*artifact.component, artifact.file);
  if (artifact.defect || binary.is_foreign_to(machine.target)) {
    return;
  }
  if (artifact.file_kind == FileKind::static_library) {
    if (binary.format != Binary::Format::archive) {
      artifact.defect = "is not a static library";
    }
    return;
  }
  const Binary::Format expected_format = machine.target.windows() ? Binary::Format::pe : Binary::Format::elf;
  if (binary.format != expected_format || !binary.is_library) {
    artifact.defect = "is not a shared library";
    return;
  }
  const std::string name = name_of(artifact.file);
  if (binary.soname.empty() || binary.soname == name) {
    return;
  }
  const Component& component = *artifact.component;
  if (!major_in_file_name(component, name).agrees_with(major_in_file_name(component, binary.soname))) {
    artifact.defect = "is really " + binary.soname;
    return;
  }
  // Programs will ask for the SONAME, so report the file under that name if it has it.
  if (const std::string by_soname = under(parent_of(artifact.file), binary.soname);
      same_file(by_soname, artifact.file)) {
    artifact.file = by_soname;
  }
}

const Artifact& Inventory::stub_made_from(const Artifact& header) {
  const Component& driver = *header.component;
  Binary& binary = made_binaries_.emplace_back();
  binary.format = Binary::Format::elf;
  binary.platform = machine.target;
  binary.is_library = true;
  binary.soname = soname_prefix(driver) + std::string(driver.soname_versions.front());

  Artifact& stub = artifacts_.emplace_back(header);
  stub.file_kind = FileKind::library;
  // Another header gives another directory, so a stub that exists is never out of date.
  const std::string directory =
      under(request.made_stubs_directory, digest(file_stamp(header.file) + machine.target.text()));
  stub.file = under(directory, "stubs/" + unversioned_name(driver));
  stub.binary = &binary;
  stub.is_stub = true;
  stub.made_from_header = &header;
  return stub;
}

const Artifact& Inventory::examine(const Component& component, FileKind file_kind, const std::string& file,
                                   const Source& source, Install* install) {
  Artifact& artifact = artifacts_.emplace_back();
  artifact.component = &component;
  artifact.file_kind = file_kind;
  artifact.file = file;
  artifact.source = source;
  artifact.install = install;
  if (artifact.install == nullptr && file_kind == FileKind::header) {
    if (const std::string directory = without_tail(real_path(file), component.header); !directory.empty()) {
      artifact.install = installs.at(directory).front();
    }
  }
  if (artifact.install == nullptr) {
    artifact.install = &installs.owner_of(file);
  }

  if (file_kind == FileKind::library || file_kind == FileKind::static_library) {
    examine_binary(artifact);
  }
  // A real driver belongs to no CUDA release. Its stub and its header do.
  if (component.kind == ComponentKind::driver && file_kind != FileKind::header && !artifact.is_stub) {
    artifact.version = driver_version(file);
  } else {
    identify_release(artifact, machine.target);
  }
  return artifact;
}

} // namespace cuda_pathfinder::core
