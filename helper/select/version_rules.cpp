#include "select/version_rules.hpp"

#include "catalog/release_rules.hpp"
#include "messages/note_message.hpp"
#include "messages/search_failures.hpp"
#include "messages/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

Rejection reject(const Artifact& candidate, std::string_view code, const std::string& reason) {
  return {code, reason, candidate.file, &candidate};
}

/// Headers that have no library of their own, such as crt/, are compiled together with the runtime's headers.
bool differs_from_runtime(const Artifact& candidate, const Artifact& runtime) {
  return candidate.file_kind == FileKind::header && candidate.component->package->in_toolkit() &&
         candidate.install != runtime.install && !candidate.cuda.agrees_with(runtime.cuda);
}

bool is_same_package(const Artifact& left, const Artifact& right) {
  return left.component->package == right.component->package;
}

/// Whether two files of one package both state a version, and the versions differ in major or minor.
bool package_versions_differ(const Artifact& left, const Artifact& right) {
  return is_same_package(left, right) && left.version.has_minor() && right.version.has_minor() &&
         left.version.release() != right.version.release();
}

/// The install that should get a newer `old_file`. Wheels and conda come before a toolkit in the search order, so if
/// the file was taken from a toolkit, it is the other file's install that lacks it.
Install* install_at_fault(const Artifact& old_file, const Artifact& new_file) {
  return old_file.install->kind().is_plain_prefix && !new_file.install->kind().is_plain_prefix ? new_file.install
                                                                                               : old_file.install;
}

} // namespace

Rejection reject_for_release(const Artifact& file, std::string_view code, const std::string& path) {
  const bool cuda_tells = code != "other_release" || (file.cuda.has_minor() && file.component->package->in_toolkit());
  return {code, cuda_tells ? "CUDA " + file.cuda.text() : describe_release(file), path, &file};
}

std::optional<Rejection> check_candidate(Inventory& inventory, const Artifact& candidate, const Version& cuda,
                                         const Artifact* runtime) {
  const Machine& machine = inventory.machine;
  if (candidate.binary != nullptr && candidate.binary->is_foreign_to(machine.target)) {
    return reject(candidate, "other_platform",
                  "built for " + candidate.binary->platform->text() + ", which is not the target");
  }
  // In a cross build the tools usually come from another install than the target's libraries, so any release will do.
  if (candidate.file_kind == FileKind::tool && machine.cross) {
    if (inventory.dynamic_linker.binary(candidate.file).is_foreign_to(machine.host)) {
      return reject(candidate, "cannot_run", "does not run on the build machine");
    }
    return std::nullopt;
  }
  if (candidate.is_stub && candidate.component->kind != ComponentKind::driver) {
    return reject(candidate, "stub", "a stub");
  }
  if (!candidate.cuda.has_same_major_as(cuda)) {
    return reject_for_release(candidate, "other_major", candidate.file);
  }
  if (runtime != nullptr && differs_from_runtime(candidate, *runtime) && !inventory.request.allow_mismatch) {
    return reject_for_release(candidate, "other_release", candidate.file);
  }
  return check_required_range(candidate, inventory.request.require_cuda);
}

std::optional<Rejection> check_required_range(const Artifact& candidate, const ReleaseRange& range) {
  const Component& component = *candidate.component;
  const Version& cuda = candidate.cuda;
  // A library that also serves users of older minors, as nvJitLink does, may be of a newer minor than the range.
  const bool may_be_newer = !component.versioned_symbol.empty() && !(cuda < range.lowest());
  if (!range.admits(may_be_newer ? cuda.first(1) : cuda)) {
    return reject_for_release(candidate, "outside_range", candidate.file);
  }
  const bool is_undecided = !cuda.known() || range.excludes_some_minors_of(cuda.major_number());
  if (range.is_unlimited() || cuda.has_minor() || !is_undecided) {
    return std::nullopt;
  }

  // The range needs more to be known about the candidate than it states.
  if (component.package->versioning == Versioning::own_in_toolkit && cuda.known()) {
    // A math wheel states no minor, so it is taken to have that of the runtime wheel beside it.
    const Package& cudart = package_named("cudart");
    const Version runtime = candidate.install->record(cudart, FileKind::header, candidate.file, cuda).version;
    if (!range.admits(runtime)) {
      return reject(candidate, "runtime_outside_range",
                    "installed with the runtime of CUDA " + runtime.release().text());
    }
  } else if (component.package->versioning == Versioning::cuda_release && !candidate.defect) {
    return reject(candidate, "unknown_release", "its CUDA release is unknown");
  }
  return std::nullopt;
}

bool header_from_other_install_fits(const Artifact& header, const Artifact& user) {
  // A library such as cuDNN, or cuBLAS from a wheel, belongs to no CUDA minor. Runtime headers of its major will do.
  const bool user_has_no_minor =
      user.component->package->versioning != Versioning::cuda_release && !user.cuda.has_minor();
  if (user_has_no_minor && !is_same_package(header, user)) {
    return header.cuda.has_same_major_as(user.cuda);
  }
  return same_release(header, user);
}

std::optional<Failure> check_header_version(const Artifact& header, const Artifact& user, const ReleaseRange& range) {
  const MissingPackage matching_header{header.component, FileKind::header, user.cuda};
  if (!header.cuda.has_same_major_as(user.cuda) || package_versions_differ(header, user)) {
    return failure::header_of_other_release(user, header).mended_in(header.install, matching_header);
  }
  if (header.component->name == "cudart" && !range.admits(header.cuda)) {
    return failure::header_outside_range(header, range)
        .mended_in(header.install, {header.component, FileKind::header, range.lowest()});
  }
  if (user.file_kind == FileKind::header && user.component->needs_included_headers_as_new && header.cuda.has_minor() &&
      header.cuda < user.cuda) {
    return failure::header_too_old(user, header).mended_in(header.install, matching_header);
  }
  return std::nullopt;
}

std::optional<Failure> check_dependency_version(const Artifact& user, const Artifact& dependency) {
  if (package_versions_differ(user, dependency)) {
    return failure::library_of_other_version(user, dependency)
        .mended_in(user.install, {dependency.component, dependency.file_kind, user.cuda});
  }
  const std::string_view symbol = dependency.component->versioned_symbol;
  if (symbol.empty() || user.file_kind != FileKind::library || !dependency.cuda.has_minor()) {
    return std::nullopt;
  }
  const Version oldest_allowed = newest_symbol_release(user.file, *user.binary, symbol);
  if (oldest_allowed.has_minor() && dependency.cuda < oldest_allowed) {
    return failure::dependency_too_old(user, dependency, oldest_allowed)
        .mended_in(install_at_fault(dependency, user), {dependency.component, FileKind::library, oldest_allowed});
  }
  return std::nullopt;
}

std::optional<Failure> check_producer_version(const Artifact& producer, const Artifact& consumer) {
  if (!consumer.cuda.has_minor() || !producer.cuda.has_minor() || !(consumer.cuda < producer.cuda)) {
    return std::nullopt;
  }
  for (const ReleaseRule& rule : release_rules()) {
    if (rule.producer == producer.component->package->name && rule.consumer == consumer.component->package->name) {
      return failure::consumer_too_old(producer, consumer, rule.product)
          .mended_in(install_at_fault(consumer, producer), {consumer.component, consumer.file_kind, producer.cuda});
    }
  }
  return std::nullopt;
}

std::optional<Failure> unless_mismatch_is_allowed(Inventory& inventory, std::optional<Failure> failure) {
  if (failure && inventory.request.allow_mismatch) {
    Notes& notes = inventory.notes;
    notes.warn(note::mismatch_allowed(*failure));
    if (notes.allowed_mismatch.empty()) {
      notes.allowed_mismatch = note::mismatch_allowed(*failure);
    }
    return std::nullopt;
  }
  return failure;
}

bool releases_differ(const Artifact& left, const Artifact& right) {
  if (left.component->package->versioning == Versioning::cuda_release && !left.cuda.agrees_with(right.cuda)) {
    return true;
  }
  return !left.cuda.has_same_major_as(right.cuda) || package_versions_differ(left, right);
}

bool is_projects_own_copy(const Artifact& header) {
  return header.component->package->is_often_vendored && !header.cuda.known();
}

} // namespace cuda_pathfinder::core
