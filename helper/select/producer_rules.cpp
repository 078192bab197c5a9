#include "select/producer_rules.hpp"

#include "messages/failure_message.hpp"
#include "messages/search_failures.hpp"
#include "select/not_found.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The first file that an install has for a component in one major; null if there is none.
const Artifact* file_beside(Inventory& inventory, const Artifact& tool, const Component& component,
                            FileKind file_kind) {
  for (const Artifact* file : inventory.candidates(component, file_kind, {tool.source, tool.install})) {
    if (file->cuda.has_same_major_as(tool.cuda)) {
      return file;
    }
  }
  return nullptr;
}

/// A tool's parts must all be of one release. The fix keeps that of the runtime if it can, since the install's other
/// libraries go with that.
void pin_all_parts(Inventory& inventory, const Artifact& tool, const Artifact& part, Failure& failure) {
  const Artifact* runtime = file_beside(inventory, tool, component_named("cudart"), FileKind::header);
  const bool follows_runtime =
      runtime != nullptr && runtime->cuda.has_minor() && inventory.request.require_cuda.admits(runtime->cuda);
  const Version& release = follows_runtime ? runtime->cuda : tool.cuda;
  failure.missing = with_missing_dependencies(inventory, tool.install, {tool.component, FileKind::tool, release});
  // Naming what is right already keeps the installer from moving it.
  failure.missing.front().is_only_kept = tool.cuda == release;
  if (part.cuda == release) {
    failure.missing.push_back({part.component, part.file_kind, release, /*is_only_kept=*/true});
  }
}

/// A tool runs the parts that lie beside it, whichever copies of them are selected.
std::optional<Failure> check_parts_of_tool(Inventory& inventory, const Artifact& tool) {
  for (const std::string_view name : tool.component->tool_needs) {
    const Component& component = component_named(name);
    if (const Artifact* part = file_beside(inventory, tool, component, component.file_kind())) {
      if (std::optional<Failure> failure = check_producer_version(*part, tool)) {
        pin_all_parts(inventory, tool, *part, *failure);
        return failure;
      }
    }
  }
  // nvcc writes code that calls what crt declares, and CCCL refuses a runtime of another minor than the compiler's.
  for (const std::string_view name : tool.component->tool_needs) {
    const Component& component = component_named(name);
    const Artifact* header =
        component.header.empty() ? nullptr : file_beside(inventory, tool, component, FileKind::header);
    if (header != nullptr && !header->cuda.release().agrees_with(tool.cuda.release())) {
      Failure failure = failure::compiler_and_headers_differ(tool, *header);
      failure.install = tool.install;
      pin_all_parts(inventory, tool, *header, failure);
      return failure;
    }
  }
  return std::nullopt;
}

/// NVIDIA supports a CCCL that is newer than the compiler, and not an older one. But most code works with that too.
void warn_about_old_cccl(Inventory& inventory, const Artifact& nvcc) {
  const Component& component = component_named("cccl");
  const Artifact* cccl = file_beside(inventory, nvcc, component, FileKind::header);
  if (cccl == nullptr || !cccl->version.has_minor() || !nvcc.cuda.has_minor()) {
    return;
  }
  // Since CUDA 13.3 its version is as in 13.3.5.0.6: the major, and then CCCL 3.5, which came with CUDA 13.5.
  const Version& version = cccl->version;
  const Version release{version.major_number(), version.part(version.size() > 4 ? 2 : 1)};
  if (release.has_same_major_as(nvcc.cuda) && release < nvcc.cuda.release()) {
    // Its version does not tell an installer that it is of another release, so the command must name it all the same.
    const MissingPackage newer{&component, FileKind::header, nvcc.cuda, /*is_only_kept=*/true};
    const Failure failure = failure::cccl_is_older(nvcc, release).mended_in(cccl->install, newer);
    inventory.notes.warn(failure_summary_with_fix(failure, inventory.machine.target));
  }
}

bool was_asked_for(const ResolvedComponent& resolved) {
  return resolved.found() && !resolved.is_dependency && !resolved.requested.headers_only &&
         resolved.leading_file != nullptr;
}

/// A fix that suited only an older producer would have to be followed by another.
std::optional<Failure> check_against_newest_producer(const Artifact& consumer,
                                                     const std::vector<ResolvedComponent>& components) {
  std::optional<Failure> newest;
  for (const ResolvedComponent& producer : components) {
    const std::optional<Failure> failure =
        was_asked_for(producer) ? check_producer_version(*producer.leading_file, consumer) : std::nullopt;
    if (failure && (!newest || newest->missing.front().cuda < failure->missing.front().cuda)) {
      newest = failure;
    }
  }
  return newest;
}

} // namespace

void reject_old_consumers(Inventory& inventory, std::vector<ResolvedComponent>& components) {
  for (ResolvedComponent& consumer : components) {
    if (!was_asked_for(consumer)) {
      continue;
    }
    std::optional<Failure> failure = check_parts_of_tool(inventory, *consumer.leading_file);
    if (!failure && consumer.name() == "nvcc") {
      warn_about_old_cccl(inventory, *consumer.leading_file);
    }
    if (!failure && !inventory.request.one_install) {
      failure = check_against_newest_producer(*consumer.leading_file, components);
      if (failure && !consumer.component().tool_needs.empty()) {
        failure->missing = with_missing_dependencies(inventory, failure->install, failure->missing.front());
      }
    }
    // An earlier call has made its targets already, so the failure goes to the producer that this call asks for.
    ResolvedComponent* at_fault = &consumer;
    for (ResolvedComponent& producer : components) {
      if (failure && !consumer.requested.is_named_in_this_call() && producer.requested.is_named_in_this_call() &&
          producer.leading_file == failure->user) {
        at_fault = &producer;
      }
    }
    at_fault->failure = unless_mismatch_is_allowed(inventory, failure);
  }
}

} // namespace cuda_pathfinder::core
