#include "model/artifact.hpp"

#include "catalog/cupti_versions.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr int oldest_cuda = 9;

/// The version in `libcudart.so.13.1.80` or `cupti64_2025.3.1.dll`. A shorter one is only a SONAME.
Version version_in_file_name(const std::string& file) {
  const std::string name = name_of(is_link(file) ? real_path(file) : file);
  const std::size_t so = name.find(".so.");
  const Version version = Version::parse(name.substr(so != std::string::npos ? so + 4 : name.find('_') + 1));
  return version.size() >= 3 ? version : Version();
}

/// From a directory such as `cudnn-linux-x86_64-9.1.0_cuda12-archive` or Nix's `cuda12.9-cudnn`.
Version major_in_path(const std::string& directory) {
  const std::size_t at = std::min(directory.rfind("_cuda1"), directory.rfind("-cuda1"));
  const Version version = at == std::string::npos ? Version() : Version::parse(directory.substr(at + 5)).first(1);
  return version.major_number() >= oldest_cuda && version.major_number() < 100 ? version : Version();
}

/// NVRTC's builtins carry the minor in their name.
Version release_in_companion_name(const Piece& piece, const Platform& target) {
  const std::string name(target.windows() ? piece.component->windows_companions : piece.component->companions);
  const std::size_t at = name.find("{minor}");
  if (at == std::string::npos || !piece.cuda.known()) {
    return {};
  }
  const std::string start = replace_all(name.substr(0, at), "{major}", std::to_string(piece.cuda.major_number()));
  std::vector<int> minors;
  for (const std::string& file : companions_beside(piece, start + "#" + name.substr(at + 7))) {
    add_unique(minors, Version::parse(name_of(file).substr(start.size())).major_number());
  }
  return minors.size() == 1 ? Version{piece.cuda.major_number(), minors[0]} : Version();
}

Version major_of_needs(const Binary& binary, const Platform& target) {
  for (const std::string& name : binary.needed) {
    const Component* needed = library_with_file_name(name, target);
    if (Version major = needed != nullptr ? major_in_file_name(*needed, name) : Version(); major.known()) {
      return major;
    }
  }
  return {};
}

/// The version that the headers nearest to a library state.
Version version_of_own_headers(const Piece& piece) {
  const Package& package = *piece.component->package;
  for (const std::string& directory : piece.install->directories(package, Content::header)) {
    Version version = header_version(package, directory);
    if (version.known() && (package.numbering != Numbering::release || version.agrees_with(piece.cuda))) {
      return version;
    }
  }
  return {};
}

} // namespace

std::string Piece::directory() const {
  return content == Content::header ? without_tail(file, component->header) : parent_of(file);
}

std::string Piece::load_name() const {
  return binary != nullptr && !binary->soname.empty() ? binary->soname : name_of(file);
}

Version Piece::best_version() const {
  return component->package->numbering == Numbering::release && !version.has_minor() ? cuda : version;
}

std::string Piece::describe() const {
  const std::string name = content == Content::header ? std::string(component->header) : name_of(file);
  return name + " (" + (cuda.known() ? "CUDA " + cuda.text() + ", " : "") + label + ")";
}

std::string Piece::describe_version() const {
  if (component->package->numbering != Numbering::release && version.has_minor()) {
    return "version " + version.release().text();
  }
  return cuda.has_minor() ? "CUDA " + cuda.text() : "of a release that cannot be told";
}

Strings companions_beside(const Piece& piece, const std::string& pattern) {
  for (const bool follow_link : {false, true}) {
    const std::string directory = parent_of(follow_link ? real_path(piece.file) : piece.file);
    if (pattern.find_first_of("*#") != std::string::npos) {
      if (Strings files = glob_directory(directory, pattern); !files.empty()) {
        return files;
      }
    } else if (file_type(under(directory, pattern)) != FileType::missing) {
      return {under(directory, pattern)};
    }
  }
  return {};
}

void identify(Piece& piece, const Platform& target) {
  const Component& component = *piece.component;
  const Package& package = *component.package;
  const bool by_release = package.numbering == Numbering::release;
  const bool library = piece.content == Content::library;
  const auto learn_version = [&](const Version& version) {
    if (!by_release || (version.major_number() >= oldest_cuda && version.agrees_with(piece.cuda))) {
      piece.version.refine(version);
      piece.cuda.refine(by_release ? piece.version.release() : Version());
    }
  };

  // What the file itself says comes first: a record can be stale.
  if (library) {
    piece.cuda = major_in_file_name(component, name_of(piece.file));
    const Version version = version_in_file_name(piece.file);
    learn_version(version.major_number() >= 2000 ? release_of_cupti_file(version) : version);
  } else if (piece.content == Content::header) {
    learn_version(header_version(package, piece.directory()));
  }
  const PackageRecord record = piece.install->record(package, piece.content, piece.file, piece.cuda);
  piece.metadata = record.file;
  if (package.numbering == Numbering::independent) {
    piece.version.refine(record.version);
    return;
  }
  piece.cuda.refine(record.cuda);
  learn_version(record.version);
  if (library && !piece.cuda.known() && piece.binary != nullptr) {
    piece.cuda = major_of_needs(*piece.binary, target);
  }
  if (library && !piece.version.has_minor()) {
    learn_version(release_in_companion_name(piece, target));
    if (!component.release_symbol.empty() && piece.binary != nullptr) {
      learn_version(newest_symbol_release(piece.file, *piece.binary, component.release_symbol));
    }
  }

  // Then what its surroundings say.
  piece.guessed = !piece.version.has_minor();
  if ((library || piece.content == Content::archive) && !piece.version.has_minor()) {
    learn_version(version_of_own_headers(piece));
  }
  if (package.in_toolkit() && !piece.cuda.has_minor()) {
    piece.cuda.refine(piece.install->release());
  }
  if (!piece.cuda.known()) {
    piece.cuda = major_in_path(parent_of(piece.file));
  }
  // /usr holds whatever was installed, so its toolkit says nothing of its cuDNN.
  if (!piece.cuda.known() && !ends_with(piece.install->root(), "/usr") &&
      !ends_with(piece.install->root(), "/usr/local")) {
    piece.cuda = piece.install->release().first(1);
  }
  if (library && !component.embedded_release.empty() && !(by_release ? piece.cuda.has_minor() : piece.cuda.known())) {
    piece.cuda.refine(embedded_release(piece.file, component.embedded_release).first(by_release ? 2 : 1));
  }
}

bool same_release(const Piece& left, const Piece& right) {
  if (left.component->package == right.component->package && left.version.has_minor() && right.version.has_minor()) {
    return left.version.release() == right.version.release() && left.cuda.first(1).agrees_with(right.cuda);
  }
  return left.cuda.has_minor() && left.cuda == right.cuda;
}

} // namespace cuda_pathfinder::core
