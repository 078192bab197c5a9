#include "select/not_found.hpp"

#include "catalog/cuda_majors.hpp"
#include "catalog/file_names.hpp"
#include "find/exclusions.hpp"
#include "installs/availability.hpp"
#include "messages/search_failures.hpp"
#include "select/examine_situation.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The files that an install has for a component, whether or not the search leads there. `install` may be null.
Artifacts files_present_in(Inventory& inventory, Install* install, const Component& component, FileKind file_kind) {
  return install == nullptr ? Artifacts()
                            : inventory.candidates(component, file_kind, {SourceKind::not_searched, install});
}

/// The install that a missing component should be added to; null if there is none.
Install* install_to_extend(Inventory& inventory, const CudaChoice& cuda_choice, const Component& component) {
  const Route& route = inventory.search_order.route(component);
  if (const Artifact* deciding_file = cuda_choice.deciding_file; deciding_file != nullptr && !route.ends_at_root()) {
    // A toolkit's installer cannot add a product such as cuDNN, but pip and conda can.
    if (component.package->in_toolkit() || !deciding_file->install->kind().is_plain_prefix) {
      return deciding_file->install;
    }
  }
  if (const std::vector<SelectedFile>& earlier = inventory.request.earlier.files;
      inventory.request.one_install && !earlier.empty() && !route.ends_at_root()) {
    return &inventory.installs.with_roots(earlier.front().install_roots);
  }
  const SearchHints& hints = inventory.request.hints;
  const bool prefers_wheels =
      !hints.environments.venv.empty() || (hints.environments.conda.empty() && !hints.python.empty());
  const Source preferred = prefers_wheels ? SourceKind::site_packages : SourceKind::conda;
  Install* first = nullptr;
  for (const Source& source : route.sources) {
    if (!route.ends_at_root() && source != SourceKind::site_packages && source != SourceKind::conda) {
      continue;
    }
    for (const Place& place : inventory.search_order.places(source, component)) {
      // Of the user's environments, the one that has some of CUDA already should get the rest.
      if (route.ends_at_root() || release_in(inventory, place.install, cuda_choice.cuda).known()) {
        return place.install;
      }
      if (first == nullptr && source == preferred) {
        first = place.install;
      }
    }
  }
  return first;
}

/// The reason, as precise as it can be, why the search came up empty.
Failure reason_for_absence(Inventory& inventory, const CudaChoice& cuda_choice, const MissingPackage& sought,
                           Install* install, const std::vector<Rejection>& rejected) {
  const Component& component = *sought.component;
  const Request& request = inventory.request;
  const Platform& platform = sought.file_kind == FileKind::tool ? inventory.machine.host : inventory.machine.target;
  const Version& cuda = sought.cuda;
  const std::optional<NamePattern> file_name = sought.file_kind == FileKind::header
                                                   ? NamePattern{component.header}
                                                   : expected_file_name(component, platform, cuda);
  if (!file_name) {
    return failure::not_shipped(platform, file_names(component, platform).empty() ? Version() : cuda.first(1));
  }
  if (!is_packaged_for(*component.package, platform)) {
    return failure::not_shipped(platform);
  }
  if (!is_shipped(sought)) {
    return failure::not_shipped(platform, cuda.known() ? cuda.release() : Version{newest_known_major()},
                                component.successor);
  }
  const Route& route = inventory.search_order.route(component);
  if (route.ends_at_root() && !has_any(route.roots, is_directory)) {
    return failure::root_not_a_directory(route.root_variable, route.roots);
  }
  failure::FailedSearch search{*file_name};
  search.root_variable = route.root_variable;
  search.roots = route.roots;
  search.sources = request.hints.sources;
  if (component.package->versioning != Versioning::independent) {
    search.cuda_choice = cuda_choice;
    search.range = request.require_cuda;
  }
  search.only_install = request.one_install && cuda_choice.cuda.known() ? install : nullptr;
  // With no install to extend, the fix is a new venv. That is of no use if the search leaves wheels out.
  search.can_be_installed =
      install != nullptr || request.fetch.is_on || has(inventory.search_order.sources(), SourceKind::site_packages);
  Failure failure = failure::not_found(search, rejected);
  failure.install = install;
  if (search.can_be_installed) {
    failure.missing = with_missing_dependencies(inventory, install, sought);
  }
  return failure;
}

/// If the search has not decided the release, the install that is to get the file does, and then the user's compiler.
/// Unknown if none of them does.
Version release_of_machine(Inventory& inventory, const CudaChoice& cuda_choice, Install* install) {
  if (cuda_choice.cuda.known()) {
    return cuda_choice.cuda;
  }
  Version release = release_in(inventory, install);
  for (const Place& place : inventory.search_order.places(SourceKind::cuda_compiler, component_named("nvcc"))) {
    release.refine(release_in(inventory, place.install));
  }
  return release;
}

/// An installer that is run by hand knows nothing of the required range, so its command must name the minor.
Version release_to_install(const ReleaseChoice& choice, const Request& request) {
  // The fetcher takes any of the minors that suit, since the cache or the index may lack the newest.
  if (request.fetch.is_on && choice.release.has_minor() &&
      (request.fetch.takes_any_minor || choice.oldest != choice.newest)) {
    return choice.newest.first(1);
  }
  const bool needs_minor =
      !request.fetch.is_on && !request.require_cuda.admits({choice.newest.major_number(), ReleaseRange::highest_minor});
  return needs_minor ? choice.newest : choice.release;
}

/// A usable copy in an install that the search did not look into for this component.
const Artifact* unsearched_copy_in(Inventory& inventory, Install* install, const MissingPackage& package,
                                   const std::vector<Rejection>& rejected) {
  if (inventory.search_order.route(*package.component).ends_at_root() || !inventory.request.hints.sources.empty()) {
    return nullptr;
  }
  for (const Artifact* copy : files_present_in(inventory, install, *package.component, package.file_kind)) {
    const auto is_copy = [&](const Rejection& each) {
      return each.artifact != nullptr && each.artifact->file == copy->file;
    };
    if (!has_any(rejected, is_copy) && !check_candidate(inventory, *copy, package.cuda, nullptr)) {
      return copy;
    }
  }
  return nullptr;
}

bool install_has_release(Inventory& inventory, Install* install, const MissingPackage& package) {
  const Artifacts present = files_present_in(inventory, install, *package.component, package.file_kind);
  return has_any(present, [&](const Artifact* file) { return file->cuda.agrees_with(package.cuda); });
}

} // namespace

Version release_in(Inventory& inventory, Install* install, const Version& cuda) {
  for (const std::string_view name : {"cudart", "nvrtc", "cupti", "nvcc"}) {
    const Component& component = component_named(name);
    for (const Artifact* file : files_present_in(inventory, install, component, component.file_kind())) {
      if (file->cuda.has_minor() && file->cuda.has_same_major_as(cuda) &&
          inventory.request.require_cuda.admits(file->cuda)) {
        return file->cuda;
      }
    }
  }
  return {};
}

bool install_has(Inventory& inventory, Install* install, const MissingPackage& package) {
  const Artifacts present = files_present_in(inventory, install, *package.component, package.file_kind);
  return has_any(present, [&](const Artifact* artifact) {
    return artifact->cuda.has_same_major_as(package.cuda) && inventory.request.require_cuda.admits(artifact->cuda);
  });
}

std::vector<MissingPackage> with_missing_dependencies(Inventory& inventory, Install* install,
                                                      const MissingPackage& first) {
  // A header that is installed may still include one that is not, so the walk goes on through what is there.
  std::vector<MissingPackage> needed{first};
  std::vector<MissingPackage> missing{first};
  const auto add_if_missing = [&](const Component& component, FileKind file_kind) {
    const MissingPackage package{&component, file_kind, first.cuda};
    const bool is_listed = has_any(needed, [&](const MissingPackage& other) {
      return other.component == &component && other.file_kind == file_kind;
    });
    if (is_listed) {
      return;
    }
    needed.push_back(package);
    if (!install_has(inventory, install, package)) {
      missing.push_back(package);
    }
  };
  // If the install has the file after all, it was rejected for its minor. A math wheel is judged by the runtime wheel
  // beside it, so then the runtime must change too.
  const bool has_wrong_minor = first.cuda.has_minor() && install_has(inventory, install, first);

  for (std::size_t index = 0; index < needed.size(); ++index) { // NOLINT(modernize-loop-convert): the list grows
    const Component& component = *needed[index].component;
    // conda has a static library in another package than its header.
    if (index == 0 && first.file_kind == FileKind::static_library && !component.header.empty()) {
      add_if_missing(component, FileKind::header);
    }
    for (const std::string_view name : component.tool_needs) {
      const Component& part = component_named(name);
      const MissingPackage package{&part, part.header.empty() ? part.file_kind() : FileKind::header, first.cuda};
      if (!install_has_release(inventory, install, package)) {
        missing.push_back(package);
      }
    }
    // Few CUDA sources compile without CCCL.
    if (const Component& cccl = component_named("cccl");
        component.name == "nvcc" && is_in_a_wheel({&cccl, FileKind::header, first.cuda}, inventory.machine.target)) {
      add_if_missing(cccl, FileKind::header);
    }
    for (const Dependency& included : component.included_headers) {
      if (!included.optional) {
        add_if_missing(included.component(), FileKind::header);
      }
    }
    if (has_wrong_minor && component.package->versioning == Versioning::own_in_toolkit) {
      add_if_missing(component_named("cudart"), FileKind::header);
    }
    for (const Dependency& dependency : component.dependencies) {
      // CUDA 11, for example, has no nvJitLink.
      if (!dependency.optional && expected_file_name(dependency.component(), inventory.machine.target, first.cuda)) {
        add_if_missing(dependency.component(), dependency.component().file_kind());
      }
    }
  }
  for (MissingPackage& package : missing) {
    // A product such as NCCL states only its CUDA major. What it needs of the toolkit must still suit the install.
    if (package.cuda.known() && !package.cuda.has_minor() && package.component->package->in_toolkit()) {
      package.cuda.refine(release_in(inventory, install, package.cuda));
    }
  }
  return missing;
}

void blame_ignored_file(const Inventory& inventory, Failure& failure) {
  if (failure.missing.empty() || !failure.is({"not_found", "missing_header"})) {
    return;
  }
  const MissingPackage missing = failure.missing.front();
  for (const Artifact* file : inventory.ignored_files()) {
    if (file->component == missing.component && file->file_kind == missing.file_kind &&
        file->install == failure.install && file->cuda.has_same_major_as(missing.cuda)) {
      const Exclusions& exclusions = inventory.request.hints.exclusions;
      const bool is_by_prefix = is_ignored(Exclusions{{}, exclusions.prefixes}, *file->install);
      Failure ignored =
          failure::file_is_ignored(*file, is_by_prefix ? "CMAKE_IGNORE_PREFIX_PATH" : "CMAKE_IGNORE_PATH");
      ignored.chain = failure.chain;
      ignored.rejected = failure.rejected;
      failure = ignored;
      return;
    }
  }
}

Failure not_found_failure(Inventory& inventory, const CudaChoice& cuda_choice, const Component& component,
                          FileKind file_kind, const std::vector<Rejection>& rejected) {
  Install* install = install_to_extend(inventory, cuda_choice, component);
  Version cuda = release_of_machine(inventory, cuda_choice, install);
  const bool is_open = !cuda.known() && component.package->versioning != Versioning::independent;
  if (is_open) {
    cuda = release_to_install(release_for_situation(inventory), inventory.request);
  }
  if (const Artifact* copy = unsearched_copy_in(inventory, install, {&component, file_kind, cuda}, rejected)) {
    return failure::not_searched(*copy);
  }
  Failure result = reason_for_absence(inventory, cuda_choice, {&component, file_kind, cuda}, install, rejected);
  if (is_open && !release_for_situation(inventory).reason.empty()) {
    result.sentences.push_back(release_for_situation(inventory).reason);
  }
  result.rejected = rejected;
  return result;
}

} // namespace cuda_pathfinder::core
