#include "find/inventory.hpp"

namespace cuda_pathfinder::core {

Search::Search(const Machine& the_machine, const Request& the_request, Notes& the_notes)
    : machine(the_machine), request(the_request), notes(the_notes), loader(machine), installs(machine),
      sources(machine, request.hints, installs, loader, notes) {}

Strings Search::files_from_loader(const Component& component) {
  Strings files;
  for (const std::string& name : file_names(component, machine.target)) {
    std::string file = loader.preloaded(name);
    file = file.empty() ? loader.find(name).file : file;
    // No program asks for libnvvm.so: that is only what one wheel calls its file.
    if (file.empty() || (!files.empty() && ends_with(name, ".so"))) {
      continue;
    }
    file = with_real_directory(file);
    // A link in /usr/local/lib only makes an install visible; the install's own directory is the one to pin.
    if (loader.is_system_directory(parent_of(file))) {
      const std::string home = under(parent_of(real_path(file)), name);
      file = same_file(home, file) ? home : file;
    }
    files.push_back(file);
  }
  return files;
}

bool Search::holds(const std::string& directory, const std::string& name, Content content, const std::string& label) {
  // A directory that is asked for many names is cheaper to list, unless it is one of the system's large ones.
  constexpr int lookups_before_listing = 12;
  Listing& listing = listings_[directory];
  if (++listing.lookups == lookups_before_listing && !machine.host.windows() &&
      !loader.is_system_directory(directory)) {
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
  if (content == Content::library || content == Content::archive) {
    return type != FileType::missing || is_link(file);
  }
  return type == FileType::regular && (content != Content::tool || machine.host.windows() || is_executable(file));
}

Strings Search::files_in(const Component& component, Content content, const Place& place) {
  const Strings names = content == Content::header
                            ? Strings{std::string(component.header)}
                            : file_names(component, content == Content::tool ? machine.host : machine.target);
  Strings files;
  for (const std::string& directory : place.install->directories(*component.package, content)) {
    if (!place.within.empty() && !is_within(directory, place.within)) {
      continue;
    }
    for (const std::string& name : names) {
      Strings found;
      if (contains(name, "#") || (machine.target.windows() && content == Content::library)) {
        found = glob_directory(directory, name);
      } else if (holds(directory, name, content, place.label)) {
        found = {under(directory, name)};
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
  for (const std::string& directory : place.install->unreadable()) {
    notes.warn(directory + " (" + place.label + ") cannot be read, and was not searched.");
  }
  return files;
}

void Search::inspect(Piece& piece) {
  const Binary& binary = loader.binary(piece.file);
  const bool windows = machine.target.windows();
  const Binary::Format shared = windows ? Binary::Format::pe : Binary::Format::elf;
  piece.binary = &binary;
  piece.defect = binary.defect;
  piece.stub = piece.content == Content::library &&
               (ends_with(parent_of(piece.file), "/stubs") ||
                (is_link(piece.file) && ends_with(parent_of(real_path(piece.file)), "/stubs")));
  if (!piece.defect.empty() || binary.is_foreign_to(machine.target)) {
    return;
  }
  if (piece.content == Content::archive) {
    piece.defect = binary.format == Binary::Format::archive ? "" : "is not a static library";
  } else if (binary.format != shared || !binary.is_library) {
    piece.defect = "is not a shared library";
  } else if (const std::string name = name_of(piece.file); !binary.soname.empty() && binary.soname != name) {
    // Programs will ask for the SONAME, so that is the name to report; a link from one major to another lies.
    const std::string by_soname = under(parent_of(piece.file), binary.soname);
    if (!major_in_file_name(*piece.component, name).agrees_with(major_in_file_name(*piece.component, binary.soname))) {
      piece.defect = "is really " + binary.soname;
    } else if (same_file(by_soname, piece.file)) {
      piece.file = by_soname;
    }
  }
}

const Piece& Search::piece_at(const Component& component, Content content, const std::string& file,
                              const std::string& label, Install* install) {
  Piece& piece = pieces_.emplace_back(Piece{&component, content, file, label, install});
  if (install == nullptr) {
    const std::string include_directory =
        content == Content::header ? without_tail(real_path(file), component.header) : "";
    piece.install = include_directory.empty() ? &installs.around(file) : installs.at(include_directory).front();
  }
  if (content == Content::library || content == Content::archive) {
    inspect(piece);
  }
  if (component.kind != Kind::driver || content == Content::header || piece.stub) {
    identify(piece, machine.target);
  } else {
    const std::string name = name_of(real_path(file));
    piece.version = Version::parse(name.substr(std::min(name.find(".so."), name.size() - 4) + 4));
  }
  return piece;
}

const Pieces& Search::candidates(const Component& component, Content content, const Place& place) {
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
  } else if (content == Content::library && !component.shared_name) {
    files = files_from_loader(component);
  }
  for (const std::string& file : files) {
    entry->second.push_back(&piece_at(component, content, file, place.label, place.install));
  }
  // Of two CUPTI DLLs in one directory, the one that is known to be of the install's release comes first.
  std::stable_partition(entry->second.begin(), entry->second.end(),
                        [&](const Piece* piece) { return !machine.target.windows() || !piece->guessed; });
  std::stable_partition(entry->second.begin(), entry->second.end(), [&](const Piece* piece) {
    return files.size() < 2 || !machine.target.windows() || piece->cuda.agrees_with(piece->install->release());
  });
  return entry->second;
}

} // namespace cuda_pathfinder::core
