#include "select/resolution.hpp"

namespace cuda_pathfinder::core {

const Artifact& ResolvedComponent::main() const {
  const bool by_header = leader == nullptr || wanted.component->kind == ComponentKind::headers;
  return by_header ? *headers.needed.front() : *leader;
}

std::string ResolvedComponent::library() const {
  return leader != nullptr && leader->component->is_linked() ? leader->file : std::string();
}

std::string ResolvedComponent::include_dir() const {
  return headers.needed.empty() ? "" : headers.needed.front()->directory();
}

Strings ResolvedComponent::loaded_files() const {
  Strings files;
  for (const Artifact* artifact : linkage.files) {
    if (artifact->component->kind == ComponentKind::library) {
      add_unique(files, artifact->file);
    }
  }
  for (const Companion& companion : linkage.companions) {
    add_unique(files, companion.file);
  }
  return files;
}

Strings ResolvedComponent::system_libraries(const Platform& target) const {
  std::vector<const Component*> components{wanted.component};
  for (const Artifact* artifact : linkage.files) {
    components.push_back(artifact->component);
  }
  Strings names;
  for (const Component* component : wanted.headers_only ? std::vector<const Component*>() : components) {
    const Names& own = target.windows() ? component->windows_system_libraries : component->linux_system_libraries;
    add_all_unique(names, Strings(own.begin(), own.end()));
  }
  return names;
}

bool Resolution::complete() const { return problems(true).empty(); }

std::vector<NamedFailure> Resolution::problems(bool required) const {
  std::vector<NamedFailure> found;
  for (const ResolvedComponent& result : results) {
    if (result.problem && result.wanted.required == required && !result.implied) {
      found.push_back({result.wanted.name(), &*result.problem});
    }
  }
  return found;
}

Selection Resolution::choice(const Request& request) const {
  Selection choice;
  choice.earlier_run_path = request.build.run_path;
  choice.pinned = request.pin;
  choice.allows_mismatch = request.allow_mismatch;
  for (const ResolvedComponent& result : results) {
    if (!result.found()) {
      continue;
    }
    choice.cuda = cuda;
    if (!result.implied) {
      choice.requested.push_back(result.wanted.name());
    }
    Artifacts artifacts = result.linkage.files;
    artifacts.push_back(result.leader != nullptr ? result.leader : &result.main());
    for (const Artifact* artifact : artifacts) {
      const bool own_file =
          artifact->file_kind == artifact->component->file_kind() && artifact->component->kind != ComponentKind::driver;
      if (own_file && choice.file_of(artifact->component->name) == nullptr) {
        choice.files.push_back(
            {std::string(artifact->component->name), artifact->source, artifact->file, artifact->install->roots()});
      }
    }
    for (const Artifacts* headers : {&result.headers.needed, &result.headers.extra}) {
      for (const Artifact* header : *headers) {
        const auto listed = [&](const SelectedFile& file) { return file.path == header->file; };
        if ((result.leader == nullptr || header->install != result.leader->install) &&
            std::none_of(choice.headers.begin(), choice.headers.end(), listed)) {
          choice.headers.push_back(
              {std::string(header->component->name), header->source, header->file, header->install->roots()});
        }
      }
    }
    for (const Companion& companion : result.linkage.companions) {
      add_unique(choice.companions, companion.file);
    }
  }
  return choice;
}

} // namespace cuda_pathfinder::core
