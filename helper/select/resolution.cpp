#include "select/resolution.hpp"

namespace cuda_pathfinder::core {
namespace {

std::vector<NamedFailure> failures_among(const std::vector<ResolvedComponent>& components, bool required) {
  std::vector<NamedFailure> failures;
  for (const ResolvedComponent& resolved : components) {
    if (resolved.failure && resolved.requested.required == required) {
      failures.push_back({resolved.name(), &*resolved.failure});
    }
  }
  return failures;
}

SelectedFile as_selected_file(const Artifact& artifact) {
  return {std::string(artifact.component->name), artifact.source, artifact.file, artifact.install->roots()};
}

void add_main_files(Selection& selection, const ResolvedComponent& resolved) {
  Artifacts files = resolved.closure.files;
  files.push_back(resolved.leading_file != nullptr ? resolved.leading_file : &resolved.main_file());
  for (const Artifact* file : files) {
    const Component& component = *file->component;
    // The driver is left out, since the program will run with the driver of whichever machine it is on.
    const bool is_main_file = file->file_kind == component.file_kind() && component.kind != ComponentKind::driver;
    if (is_main_file && selection.file_of(component.name) == nullptr) {
      selection.files.push_back(as_selected_file(*file));
    }
  }
}

void add_headers_of_other_installs(Selection& selection, const ResolvedComponent& resolved) {
  Artifacts headers = resolved.headers.required;
  append(headers, resolved.headers.optional);
  for (const Artifact* header : headers) {
    const bool is_beside_library =
        resolved.leading_file != nullptr && header->install == resolved.leading_file->install;
    const auto is_header = [&](const SelectedFile& file) { return file.path == header->file; };
    if (!is_beside_library && !has_any(selection.headers, is_header)) {
      selection.headers.push_back(as_selected_file(*header));
    }
  }
}

} // namespace

std::string ResolvedComponent::summary() const {
  if (!found()) {
    return name() + ": not found";
  }
  return printable(name() + (version().empty() ? "" : " " + version()) + ": " +
                   (requested.headers_only ? include_directory() : path()) +
                   (main_file().is_stub ? " (a stub, " : " (") + "found via " + main_file().source.label() + ")");
}

Artifacts ResolvedComponent::files() const {
  Artifacts all = closure.files;
  append(all, headers.required);
  return all;
}

const Artifact& ResolvedComponent::main_file() const {
  if (leading_file == nullptr || component().kind == ComponentKind::headers) {
    return *headers.required.front();
  }
  return *leading_file;
}

std::string ResolvedComponent::path() const {
  return main_file().file_kind == FileKind::header ? include_directory() : main_file().file;
}

std::string ResolvedComponent::library() const {
  if (leading_file == nullptr || !leading_file->component->is_linked()) {
    return {};
  }
  return leading_file->file;
}

std::string ResolvedComponent::include_directory() const {
  return headers.required.empty() ? "" : headers.required.front()->directory();
}

Strings ResolvedComponent::loaded_files() const {
  Strings files;
  for (const Artifact* artifact : closure.files) {
    if (artifact->component->kind == ComponentKind::library) {
      add_unique(files, artifact->file);
    }
  }
  for (const Companion& companion : closure.companions) {
    add_unique(files, companion.file);
  }
  return files;
}

FoundComponents found_among(const std::vector<ResolvedComponent>& components) {
  return all_where(FoundComponents(components.begin(), components.end()),
                   [](const ResolvedComponent& resolved) { return resolved.found(); });
}

const ResolvedComponent* Resolution::entry_of(std::string_view component) const {
  return first_where(components, [&](const ResolvedComponent& resolved) {
    return resolved.component().name == component && !resolved.requested.headers_only;
  });
}

const Artifact* Resolution::file_of(std::string_view component) const {
  const ResolvedComponent* resolved = entry_of(component);
  return resolved != nullptr && resolved->found() ? &resolved->main_file() : nullptr;
}

std::vector<NamedFailure> Resolution::required_failures() const { return failures_among(components, true); }

std::vector<NamedFailure> Resolution::optional_failures() const { return failures_among(components, false); }

std::vector<NamedFailure> Resolution::unusable_optional_components() const {
  return all_where(optional_failures(), [](const NamedFailure& named) { return !named.failure->is_absence(); });
}

Selection selection_of(const Resolution& resolution, const Request& request) {
  Selection selection;
  selection.earlier_run_path = request.build.run_path;
  selection.pinned = request.rpath != RpathMode::none;
  selection.pinned_in_build_tree_only = request.rpath == RpathMode::build;
  selection.allows_mismatch = request.allow_mismatch;
  for (const ResolvedComponent& resolved : resolution.found()) {
    // A call that finds nothing leaves the major open for the next one.
    selection.cuda = resolution.cuda;
    if (!resolved.is_dependency) {
      selection.requested.push_back(resolved.name());
    }
    add_main_files(selection, resolved);
    add_headers_of_other_installs(selection, resolved);
    for (const Companion& companion : resolved.closure.companions) {
      add_unique(selection.companions, companion.file);
    }
  }
  return selection;
}

} // namespace cuda_pathfinder::core
