#include "select/dependencies.hpp"

namespace cuda_pathfinder::core {

std::optional<Failure> dependency_mismatch(const Artifact& user, const Artifact& dependency) {
  const Component& needed = *dependency.component;
  if (needed.package == user.component->package && user.version.has_minor() && dependency.version.has_minor() &&
      user.version.release() != dependency.version.release()) {
    return Failure{user.file + " is " + describe_version(user) + ", but " + dependency.file +
                       ", which belongs with it, is " + describe_version(dependency) + ".",
                   {},
                   {},
                   user.install,
                   {{&needed, dependency.file_kind, user.cuda}}};
  }
  if (needed.versioned_symbol.empty() || user.file_kind != FileKind::library || !dependency.cuda.has_minor()) {
    return std::nullopt;
  }
  const Version least = newest_symbol_release(user.file, *user.binary, needed.versioned_symbol);
  if (least.has_minor() && dependency.cuda < least) {
    return Failure{describe(user) + " needs " + std::string(needed.name) + " " + least.text() + " or later, but " +
                       dependency.file + " is CUDA " + dependency.cuda.text() + ".",
                   {},
                   {},
                   dependency.install,
                   {{&needed, FileKind::library, least}}};
  }
  return std::nullopt;
}

std::optional<Failure> unless_allowed(Inventory& inventory, std::optional<Failure> problem) {
  if (problem && inventory.request.allow_mismatch) {
    inventory.notes.warn(problem->text + " (CudaPathfinder_ALLOW_MISMATCH)");
    return std::nullopt;
  }
  return problem;
}

// What the file names itself, and what the catalog says that it opens.
std::vector<Dependency> DependencyResolver::needs_of(const Artifact& artifact) {
  const Platform& target = inventory_.machine.target;
  std::vector<Dependency> needs;
  for (const std::string& name : artifact.binary != nullptr ? artifact.binary->needed : Strings()) {
    if (const Component* needed = library_with_file_name(name, target);
        needed != nullptr && needed != artifact.component) {
      needs.push_back({needed->name, needed->kind == ComponentKind::driver && target.windows()});
    }
  }
  for (const Dependency& need : artifact.component->dependencies) {
    const Component& needed = component_named(need.name);
    const bool exists = expected_file_name(needed, target, selector_.cuda()).has_value();
    const bool listed =
        std::any_of(needs.begin(), needs.end(), [&](const Dependency& other) { return other.name == need.name; });
    if (exists && !listed) { // CUDA 11 has no nvJitLink
      needs.push_back(need);
    }
  }
  return needs;
}

void DependencyResolver::add_dependency(DependencyClosure& linkage, const Artifact& artifact, const Dependency& need) {
  const DependencyClosure& below = link(component_named(need.name));
  if (below.problem || below.files.empty()) {
    if (below.problem && !need.optional && !linkage.problem) {
      linkage.problem = below.problem;
      linkage.problem->text = describe(artifact) + " needs " + std::string(need.name) + ": " + below.problem->text;
      linkage.problem->cause = Failure::Cause::other;
    }
    return;
  }
  if (!linkage.problem) {
    linkage.problem = unless_allowed(inventory_, dependency_mismatch(artifact, *below.files.front()));
  }
  for (const Artifact* file : below.files) {
    if (file != &artifact) {
      linkage.files.erase(std::remove(linkage.files.begin(), linkage.files.end(), file), linkage.files.end());
      linkage.files.push_back(file);
    }
  }
  for (const Companion& companion : below.companions) {
    const auto same = [&](const Companion& other) { return other.file == companion.file; };
    if (std::none_of(linkage.companions.begin(), linkage.companions.end(), same)) {
      linkage.companions.push_back(companion);
    }
  }
}

void DependencyResolver::add_companions(DependencyClosure& linkage, const Artifact& artifact) {
  const std::vector<MissingPackage> reinstall{{artifact.component, artifact.file_kind, artifact.cuda}};
  Strings taken;
  for (const CompanionName& need : companion_names(*artifact.component, inventory_.machine.target, artifact.cuda)) {
    const Strings files = files_beside(artifact, need.pattern);
    const std::string elsewhere = files.empty() ? inventory_.dynamic_linker.find_matching(need.pattern).file : "";
    if (files.empty() && !need.optional) {
      linkage.problem = {describe(artifact) + " needs " + need.pattern.text() + " beside it in " +
                             parent_of(artifact.file) + ".",
                         elsewhere.empty() ? Strings() : Strings{elsewhere + " is of another install"},
                         {},
                         artifact.install,
                         reinstall};
    } else if (!elsewhere.empty()) {
      inventory_.notes.warn(describe(artifact) + " has no " + need.pattern.text() +
                            " beside it. If it comes to open one, it will get " + elsewhere +
                            ", which is of another install.");
    }
    for (const std::string& file : files) {
      if (const Binary& binary = inventory_.dynamic_linker.binary(file); binary.defect) {
        linkage.problem = {describe(artifact) + " needs " + file + ", which " +
                               describe_defect(*binary.defect, binary) + ".",
                           {},
                           {},
                           artifact.install,
                           reinstall};
      } else if (!has(taken, file)) {
        taken.push_back(file);
        linkage.companions.push_back({file, &artifact});
      }
    }
  }
}

const DependencyClosure& DependencyResolver::link(const Component& component) {
  // Entered before it is filled, so that files that name each other end the walk.
  const auto [entry, added] = linkages_.try_emplace(&component);
  if (!added) {
    return entry->second;
  }
  DependencyClosure linkage;
  const Candidate& pick = selector_.pick(component, component.file_kind());
  linkage.problem = pick.problem;
  if (pick.artifact != nullptr) {
    linkage.files.push_back(pick.artifact);
    if (component.kind != ComponentKind::driver) {
      add_companions(linkage, *pick.artifact);
      for (const Dependency& need : needs_of(*pick.artifact)) {
        add_dependency(linkage, *pick.artifact, need);
      }
    }
  }
  return entry->second = std::move(linkage);
}

} // namespace cuda_pathfinder::core
