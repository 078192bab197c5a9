#include "select/resolve.hpp"

#include "catalog/cuda_majors.hpp"
#include "messages/note_message.hpp"
#include "messages/search_failures.hpp"
#include "select/include_order.hpp"
#include "select/not_found.hpp"
#include "select/path_rules.hpp"
#include "select/producer_rules.hpp"
#include "select/unused_installs.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The component whose file is selected first, so that the headers can match it. That is the component itself,
/// unless it is only headers: then it is their library, or null if they have none.
const Component* leading_component(const Component& component) {
  if (component.kind != ComponentKind::headers) {
    return &component;
  }
  if (component.dependencies.empty()) {
    return nullptr;
  }
  return &component.dependencies.front().component();
}

void add_or_merge(std::vector<RequestedComponent>& list, const RequestedComponent& requested) {
  for (RequestedComponent& listed : list) {
    if (listed.component == requested.component && listed.headers_only == requested.headers_only) {
      listed.required = listed.required || requested.required;
      listed.fetching = std::max(listed.fetching, requested.fetching);
      add_all_unique(listed.spellings, requested.spellings);
      return;
    }
  }
  list.push_back(requested);
}

/// Every component to resolve, the most important first: those of earlier calls, then the required ones, then the
/// optional ones. Within the last two groups, the catalog's order applies.
std::vector<RequestedComponent> components_by_priority(const Request& request) {
  std::vector<RequestedComponent> list;
  for (const std::string& name : request.earlier.requested) {
    if (std::optional<RequestedComponent> earlier = RequestedComponent::parse(name)) {
      earlier->spellings.clear();
      add_or_merge(list, *earlier);
    }
  }
  const auto earlier_count = static_cast<std::ptrdiff_t>(list.size());
  for (const RequestedComponent& requested : request.components) {
    add_or_merge(list, requested);
  }
  const auto rank = [](const RequestedComponent& requested) {
    return std::tuple(!requested.required, requested.component->position, requested.headers_only);
  };
  std::sort(list.begin() + earlier_count, list.end(),
            [&](const RequestedComponent& left, const RequestedComponent& right) { return rank(left) < rank(right); });
  return list;
}

/// Headers, static libraries and tools are looked for beside the selected libraries, so those must be known first.
void select_libraries_first(Selector& selector, DependencyResolver& dependencies,
                            const std::vector<RequestedComponent>& list) {
  for (const RequestedComponent& requested : list) {
    const Component* leading = leading_component(*requested.component);
    if (leading == nullptr || leading->kind != ComponentKind::library) {
      continue;
    }
    if (requested.headers_only) {
      selector.select(*leading, FileKind::library);
    } else {
      dependencies.select_with_dependencies(*leading);
    }
  }
}

/// The rule "what one call has selected stays". Targets may be linked to an earlier call's file already, so it is
/// kept. If this call's inputs lead elsewhere, that is a warning; if they demand something else, it is a failure.
void keep_to_earlier_calls(Selector& selector, ResolvedComponent& resolved) {
  Inventory& inventory = selector.inventory();
  const Request& request = inventory.request;
  if (!request.require_cuda.admits(request.earlier.cuda)) {
    resolved.failure = failure::earlier_call_chose_other_release(request.require_cuda, request.earlier.cuda);
    return;
  }
  const Artifact* kept = resolved.leading_file;
  if (!resolved.found() || kept == nullptr || request.earlier.file_of(kept->component->name) == nullptr) {
    return;
  }
  const Artifact* found_now = selector.search_again(*kept->component, kept->file_kind).artifact;
  if (found_now != nullptr && same_file(found_now->file, kept->file)) {
    return;
  }
  if (const Route& route = inventory.search_order.route(*kept->component); route.ends_at_root()) {
    resolved.failure = failure::earlier_call_chose_other_file(*kept, route.root_variable);
  } else if (found_now != nullptr) {
    inventory.notes.warn(note::earlier_file_kept(*kept, *found_now));
  }
}

/// The files that the found components link.
Artifacts linked_files(const std::vector<ResolvedComponent>& components) {
  Artifacts files;
  for (const ResolvedComponent& resolved : found_among(components)) {
    add_all_unique(files, resolved.closure.files);
  }
  return files;
}

/// Makes each library that a found component links a component of the resolution too.
void add_dependencies_as_components(Selector& selector, DependencyResolver& dependencies,
                                    std::vector<ResolvedComponent>& components) {
  for (const Artifact* file : linked_files(components)) {
    const auto is_listed = [&](const ResolvedComponent& resolved) {
      return &resolved.component() == file->component && !resolved.requested.headers_only;
    };
    if (!has_any(components, is_listed)) {
      RequestedComponent dependency{file->component};
      dependency.required = false;
      components.push_back(resolve_component(selector, dependencies, dependency));
      components.back().is_dependency = true;
    }
  }
}

/// Nobody asked for a dependency, so its failure is not reported. If it is still linked, only its headers have
/// failed, and it stays in the resolution without them. Otherwise it is dropped.
void settle_failed_dependencies(std::vector<ResolvedComponent>& components) {
  const Artifacts linked = linked_files(components);
  std::vector<ResolvedComponent> kept;
  for (ResolvedComponent& resolved : components) {
    if (resolved.is_dependency && resolved.failure) {
      if (!has(linked, resolved.leading_file)) {
        continue;
      }
      resolved.failure.reset();
      resolved.headers = {};
      resolved.lacks_headers = true;
    }
    kept.push_back(std::move(resolved));
  }
  components = std::move(kept);
}

/// The release to report for the build: that of the first file, in the catalog's order, whose minor is known.
Version release_to_report(const std::vector<ResolvedComponent>& components, const Version& major) {
  const Artifact* first = nullptr;
  for (const ResolvedComponent& resolved : found_among(components)) {
    for (const Artifact* file : resolved.files()) {
      if (file->cuda.has_minor() && (first == nullptr || file->component->position < first->component->position)) {
        first = file;
      }
    }
  }
  return first != nullptr ? first->cuda : major;
}

/// The library of a header-only component is missing. Its fix should install the headers as well.
void add_headers_to_fix(Inventory& inventory, const Component& component, Failure& failure) {
  if (failure.missing.empty()) {
    return;
  }
  const MissingPackage own_header{&component, FileKind::header, failure.missing.front().cuda};
  std::vector<MissingPackage> missing = with_missing_dependencies(inventory, failure.install, own_header);
  if (install_has(inventory, failure.install, own_header)) {
    missing.erase(missing.begin());
  }
  append(failure.missing, missing);
}

/// A fix may add the library of a header-only component to an install that then wins. The headers that were found
/// beside the other copy would no longer match, so the fix should install those too.
void add_displaced_headers_to_fix(Inventory& inventory, const std::vector<ResolvedComponent>& components,
                                  Failure& failure) {
  for (const ResolvedComponent& resolved : found_among(components)) {
    const Artifact* library = resolved.leading_file;
    const auto brings_library = [&](const MissingPackage& missing) {
      return missing.component->package == library->component->package;
    };
    if (resolved.requested.required && resolved.component().kind == ComponentKind::headers && library != nullptr &&
        library->install != failure.install && has_any(failure.missing, brings_library)) {
      add_headers_to_fix(inventory, resolved.component(), failure);
    }
  }
}

} // namespace

ResolvedComponent resolve_component(Selector& selector, DependencyResolver& dependencies,
                                    const RequestedComponent& requested) {
  const Component& component = *requested.component;
  const Component* leading = leading_component(component);
  ResolvedComponent resolved;
  resolved.requested = requested;
  if (leading != nullptr && !requested.headers_only) {
    resolved.closure = dependencies.select_with_dependencies(*leading);
    resolved.failure = resolved.closure.failure;
    if (!resolved.closure.files.empty()) {
      resolved.leading_file = resolved.closure.files.front();
    }
  } else if (leading != nullptr && leading->kind != ComponentKind::driver) {
    // Headers alone still match their library if it is installed, and can do without it if it is not.
    const FileOrFailure& library = selector.select(*leading, leading->file_kind());
    resolved.leading_file = library.artifact;
    if (library.failure && !library.failure->is_absence()) {
      resolved.failure = library.failure;
    }
  }
  if (resolved.failure && resolved.leading_file == nullptr) {
    if (leading != &component) {
      add_headers_to_fix(selector.inventory(), component, *resolved.failure);
    }
    return resolved;
  }
  // One driver serves every release, so its headers match the toolkit and not the driver.
  const Artifact* file_to_match = component.kind == ComponentKind::driver ? nullptr : resolved.leading_file;
  resolved.headers = select_headers(selector, component, file_to_match);
  if (!resolved.failure) {
    resolved.failure = resolved.headers.failure;
  }
  return resolved;
}

Resolution resolve(Inventory& inventory) {
  const Request& request = inventory.request;
  Selector selector(inventory, request.earlier);
  DependencyResolver dependencies(selector);
  Resolution resolution;
  std::vector<ResolvedComponent>& components = resolution.components;

  const std::vector<RequestedComponent> list = components_by_priority(request);
  select_libraries_first(selector, dependencies, list);
  for (const RequestedComponent& requested : list) {
    components.push_back(resolve_component(selector, dependencies, requested));
    if (requested.is_named_in_this_call()) {
      keep_to_earlier_calls(selector, components.back());
    }
  }
  for (ResolvedComponent& resolved : components) {
    if (resolved.failure) {
      blame_ignored_file(inventory, *resolved.failure);
      add_displaced_headers_to_fix(inventory, components, *resolved.failure);
    }
  }
  reject_old_consumers(inventory, components);
  add_dependencies_as_components(selector, dependencies, components);

  reject_unusable_paths(inventory, components);
  resolution.include_order = order_include_directories(inventory, components);
  settle_failed_dependencies(components);

  resolution.cuda_choice = selector.cuda_choice();
  resolution.cuda = request.earlier.cuda;
  if (!resolution.cuda.has_minor()) {
    resolution.cuda = release_to_report(components, selector.cuda());
  }

  note_unused_installs(inventory, resolution);
  if (!inventory.machine.cross) {
    for (const std::string& file : inventory.dynamic_linker.skipped_files()) {
      inventory.notes.mention(note::skipped_by_dynamic_linker(file, inventory.dynamic_linker.binary(file)));
    }
  }
  if (resolution.cuda.major_number() > newest_known_major()) {
    inventory.notes.mention(note::newer_major(resolution.cuda));
  }
  return resolution;
}

} // namespace cuda_pathfinder::core
