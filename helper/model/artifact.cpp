#include "model/artifact.hpp"

#include "catalog/cupti_versions.hpp"
#include "installs/header_version.hpp"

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
Version release_in_companion_name(const Artifact& artifact, const Platform& target) {
  std::vector<int> minors;
  for (const CompanionName& name : companion_names(*artifact.component, target, artifact.cuda.first(1))) {
    if (artifact.cuda.known() && name.pattern.has_placeholder(Placeholder::minor_number)) {
      for (const std::string& file : companions_beside(artifact, name.pattern)) {
        add_unique(minors, Version::parse(name_of(file).substr(name.pattern.start().size())).major_number());
      }
    }
  }
  return minors.size() == 1 ? Version{artifact.cuda.major_number(), minors[0]} : Version();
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
Version version_of_own_headers(const Artifact& artifact) {
  const Package& package = *artifact.component->package;
  for (const std::string& directory : artifact.install->directories(package, FileKind::header)) {
    Version version = header_version(package, directory);
    if (version.known() && (package.versioning != Versioning::cuda_release || version.agrees_with(artifact.cuda))) {
      return version;
    }
  }
  return {};
}

} // namespace

std::string Artifact::directory() const {
  return content == FileKind::header ? without_tail(file, component->header) : parent_of(file);
}

std::string Artifact::load_name() const {
  return binary != nullptr && !binary->soname.empty() ? binary->soname : name_of(file);
}

Version Artifact::best_version() const {
  return component->package->versioning == Versioning::cuda_release && !version.has_minor() ? cuda : version;
}

std::string Artifact::describe() const {
  const std::string name = content == FileKind::header ? std::string(component->header) : name_of(file);
  return name + " (" + (cuda.known() ? "CUDA " + cuda.text() + ", " : "") + label + ")";
}

std::string Artifact::describe_version() const {
  if (component->package->versioning != Versioning::cuda_release && version.has_minor()) {
    return "version " + version.release().text();
  }
  return cuda.has_minor() ? "CUDA " + cuda.text() : "of a release that cannot be told";
}

Strings companions_beside(const Artifact& artifact, const NamePattern& pattern) {
  for (const bool follow_link : {false, true}) {
    const std::string directory = parent_of(follow_link ? real_path(artifact.file) : artifact.file);
    if (!pattern.is_exact()) {
      if (Strings files = list_matching(directory, pattern); !files.empty()) {
        return files;
      }
    } else if (file_type(under(directory, pattern.start())) != FileType::missing) {
      return {under(directory, pattern.start())};
    }
  }
  return {};
}

void identify(Artifact& artifact, const Platform& target) {
  const Component& component = *artifact.component;
  const Package& package = *component.package;
  const bool by_release = package.versioning == Versioning::cuda_release;
  const bool library = artifact.content == FileKind::library;
  const auto learn_version = [&](const Version& version) {
    if (!by_release || (version.major_number() >= oldest_cuda && version.agrees_with(artifact.cuda))) {
      artifact.version.refine(version);
      artifact.cuda.refine(by_release ? artifact.version.release() : Version());
    }
  };

  // What the file itself says comes first: a record can be stale.
  if (library) {
    artifact.cuda = major_in_file_name(component, name_of(artifact.file));
    const Version version = version_in_file_name(artifact.file);
    learn_version(version.major_number() >= 2000 ? release_of_cupti_file(version) : version);
  } else if (artifact.content == FileKind::header) {
    learn_version(header_version(package, artifact.directory()));
  }
  const PackageRecord record = artifact.install->record(package, artifact.content, artifact.file, artifact.cuda);
  artifact.metadata = record.file;
  if (package.versioning == Versioning::independent) {
    artifact.version.refine(record.version);
    return;
  }
  artifact.cuda.refine(record.cuda);
  learn_version(record.version);
  if (library && !artifact.cuda.known() && artifact.binary != nullptr) {
    artifact.cuda = major_of_needs(*artifact.binary, target);
  }
  if (library && !artifact.version.has_minor()) {
    learn_version(release_in_companion_name(artifact, target));
    if (!component.versioned_symbol.empty() && artifact.binary != nullptr) {
      learn_version(newest_symbol_release(artifact.file, *artifact.binary, component.versioned_symbol));
    }
  }

  // Then what its surroundings say.
  artifact.guessed = !artifact.version.has_minor();
  if ((library || artifact.content == FileKind::static_library) && !artifact.version.has_minor()) {
    learn_version(version_of_own_headers(artifact));
  }
  if (package.in_toolkit() && !artifact.cuda.has_minor()) {
    artifact.cuda.refine(artifact.install->release());
  }
  if (!artifact.cuda.known()) {
    artifact.cuda = major_in_path(parent_of(artifact.file));
  }
  // /usr holds whatever was installed, so its toolkit says nothing of its cuDNN.
  if (!artifact.cuda.known() && !ends_with(artifact.install->root(), "/usr") &&
      !ends_with(artifact.install->root(), "/usr/local")) {
    artifact.cuda = artifact.install->release().first(1);
  }
  if (library && !component.release_banner.empty() &&
      !(by_release ? artifact.cuda.has_minor() : artifact.cuda.known())) {
    artifact.cuda.refine(release_after_banner(artifact.file, component.release_banner).first(by_release ? 2 : 1));
  }
}

bool same_release(const Artifact& left, const Artifact& right) {
  if (left.component->package == right.component->package && left.version.has_minor() && right.version.has_minor()) {
    return left.version.release() == right.version.release() && left.cuda.first(1).agrees_with(right.cuda);
  }
  return left.cuda.has_minor() && left.cuda == right.cuda;
}

} // namespace cuda_pathfinder::core
