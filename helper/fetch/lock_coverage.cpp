#include "fetch/lock_coverage.hpp"

#include "fetch/lock_errors.hpp"
#include "fetch/lock_rules.hpp"
#include "fetch/wanted_wheels.hpp"
#include "installs/availability.hpp"
#include "installs/wheel_names.hpp"
#include "messages/failure_message.hpp"

namespace cuda_pathfinder::core {
namespace {

bool is_fetched_file(const Artifact& file) {
  return file.source == SourceKind::fetched || is_fetched_site(file.install->root());
}

/// Null if the user's install is of the right release. Whether it may have parts of other minors is for the usual
/// rules.
const Artifact* file_of_other_release(const Resolution& resolution, const Version& locked) {
  const Artifact* other = nullptr;
  for (const Artifact* file : chosen_toolkit_files(resolution)) {
    if (file->source == SourceKind::fetched) {
      continue;
    }
    if (file->cuda == locked) {
      return nullptr;
    }
    // nvJitLink may well be newer than the rest, and says nothing of the release.
    if (other == nullptr && file->component->versioned_symbol.empty()) {
      other = file;
    }
  }
  return other;
}

/// The files that would have been fetched on a machine without them.
Artifacts files_in_place_of_wheels(const FindRun& run) {
  Artifacts files;
  for (const ResolvedComponent& resolved : run.resolution.components) {
    const bool is_asked_for = resolved.requested.fetching != Fetching::never || !run.request.one_install;
    if (!is_asked_for || !resolved.found()) {
      continue;
    }
    for (const Artifact* file : resolved.files()) {
      if (!file->is_stub && !is_fetched_file(*file) && file->component->kind != ComponentKind::driver &&
          is_in_a_wheel({file->component, file->file_kind, file->cuda}, run.machine.target)) {
        files.push_back(file);
      }
    }
  }
  return files;
}

} // namespace

std::string check_against_lock_file(const LockedPackages& locked, FindRun& run) {
  const FetchSettings& settings = run.request.fetch;
  const Version release = release_of(locked);
  if (const Artifact* other = release.has_minor() ? file_of_other_release(run.resolution, release) : nullptr) {
    throw fetch_error::lock_file_of_other_release(settings.lock_file, release, *other);
  }
  for (const Artifact* file : chosen_files(run.resolution)) {
    const PinnedWheel* pin = locked.wheel(wheel_name({file->component, file->file_kind, file->cuda}));
    if (pin != nullptr && !is_fetched_file(*file) && !file->version.agrees_with(Version::parse(pin->version))) {
      if (settings.is_locked) {
        throw fetch_error::lock_file_is_overridden(settings.lock_file, pin->text(), *file);
      }
      run.notes.warn(failure_summary_with_fix(
          fetch_error::lock_file_is_overridden(settings.lock_file, pin->text(), *file).failure, run.machine.target));
    }
  }
  const Artifacts others = files_in_place_of_wheels(run);
  if (const auto* of_machine = first_where(others, [](const Artifact* file) { return is_from_machine(*file); });
      of_machine != nullptr && settings.is_locked) {
    const Artifact& file = **of_machine;
    throw fetch_error::lock_file_lacks_wheel(
        settings.lock_file, wheel_name({file.component, file.file_kind, file.cuda}),
        arguments_to_add(run.resolution, *file.component, release.has_minor() ? Version() : file.cuda.release(),
                         run.machine));
  }
  return "Obeyed the lock file " + settings.lock_file + (release.known() ? " (CUDA " + release.text() + ")" : "") +
         (others.empty() ? ""
                         : ", but " + std::string(others.front()->component->name) + " comes from " +
                               others.front()->install->root());
}

std::string arguments_to_add(const Resolution& resolution, const Component& component, const Version& release,
                             const Machine& machine) {
  Strings arguments;
  for (const ResolvedComponent& resolved : resolution.components) {
    if (resolved.requested.fetching != Fetching::never && (resolved.failure || is_from_machine(resolved.main_file()))) {
      add_unique(arguments, resolved.name());
    }
  }
  add_unique(arguments, std::string(component.name));
  if (release.known()) {
    append(arguments, {"--require-cuda", release.text()});
  }
  if (machine.target != machine.host) {
    append(arguments, {"--target", machine.target.text()});
  }
  return join(arguments, " ");
}

} // namespace cuda_pathfinder::core
