#include "select/dependencies.hpp"

#include "catalog/file_names.hpp"
#include "messages/search_failures.hpp"
#include "select/foreign_companions.hpp"
#include "select/version_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

void add_companion(DependencyClosure& closure, const Companion& companion) {
  const auto is_same = [&](const Companion& other) { return other.file == companion.file; };
  if (!has_any(closure.companions, is_same)) {
    closure.companions.push_back(companion);
  }
}

} // namespace

// The libraries that the file names in DT_NEEDED, and then those that the catalog lists.
std::vector<Dependency> DependencyResolver::dependencies_of(const Artifact& library) {
  const Platform& target = inventory_.machine.target;
  std::vector<Dependency> dependencies;
  if (library.binary != nullptr) {
    for (const std::string& name : library.binary->needed) {
      const Component* needed = library_with_file_name(name, target);
      if (needed != nullptr && needed != library.component) {
        // Microsoft's linker does not look at the imports of a DLL, so it can do without the driver.
        const bool optional = needed->kind == ComponentKind::driver && target.windows();
        dependencies.push_back({needed->name, optional});
      }
    }
  }
  for (const Dependency& dependency : library.component->dependencies) {
    // CUDA 11, for example, has no nvJitLink.
    const bool is_shipped = expected_file_name(dependency.component(), target, selector_.cuda()).has_value();
    const bool is_listed =
        has_any(dependencies, [&](const Dependency& other) { return other.name == dependency.name; });
    if (is_shipped && !is_listed) {
      dependencies.push_back(dependency);
    }
  }
  return dependencies;
}

void DependencyResolver::add_dependency(DependencyClosure& closure, const Artifact& library,
                                        const Dependency& dependency) {
  const DependencyClosure& needed = select_with_dependencies(dependency.component());
  if (needed.failure) {
    if (!dependency.optional && !closure.failure) {
      closure.failure = needed.failure;
      closure.failure->chain.insert(closure.failure->chain.begin(), {&library, &dependency.component()});
    }
    return;
  }
  if (needed.files.empty()) { // it is still being resolved, so the two need each other
    return;
  }
  if (!closure.failure) {
    closure.failure = unless_mismatch_is_allowed(inventory_, check_dependency_version(library, *needed.files.front()));
  }
  // A file that is listed already moves to the end, so that it still comes after every file that needs it.
  for (const Artifact* file : needed.files) {
    if (file != &library) {
      move_to_end(closure.files, file);
    }
  }
  for (const Companion& companion : needed.companions) {
    add_companion(closure, companion);
  }
}

void DependencyResolver::add_companions(DependencyClosure& closure, const Artifact& library,
                                        const CompanionName& name) {
  const MissingPackage own_package{library.component, library.file_kind, library.cuda};
  const Strings files = files_beside(library.file, name.pattern);
  for (const std::string& file : files) {
    if (const Binary& binary = inventory_.dynamic_linker.binary(file); binary.defect) {
      closure.failure = failure::damaged_companion(library, file, binary).mended_in(library.install, own_package);
    } else {
      add_companion(closure, {file, &library});
    }
  }
  if (name.optional) {
    if (!closure.failure) {
      closure.failure = unless_mismatch_is_allowed(inventory_, check_foreign_companions(inventory_, library, name));
    }
  } else if (files.empty()) {
    closure.failure = failure::missing_companion(library, name.pattern).mended_in(library.install, own_package);
    if (const LibraryMatch other_copy = inventory_.dynamic_linker.find_matching(name.pattern)) {
      closure.failure->rejected.push_back({"other_install", "part of another install", other_copy.file});
    }
  }
}

const DependencyClosure& DependencyResolver::select_with_dependencies(const Component& component) {
  // The entry is made first and filled last. If two files need each other, the recursion ends at the empty entry.
  const auto [entry, is_new] = closures_.try_emplace(&component);
  if (!is_new) {
    return entry->second;
  }
  DependencyClosure closure;
  const FileOrFailure& selected = selector_.select(component, component.file_kind());
  closure.failure = selected.failure;
  if (selected.artifact != nullptr) {
    closure.files.push_back(selected.artifact);
  }
  // What the driver loads is the driver's own business.
  if (selected.artifact != nullptr && component.kind != ComponentKind::driver) {
    const Artifact& library = *selected.artifact;
    for (const CompanionName& name : companion_names(component, inventory_.machine.target, library.cuda)) {
      add_companions(closure, library, name);
    }
    for (const Dependency& dependency : dependencies_of(library)) {
      add_dependency(closure, library, dependency);
    }
  }
  entry->second = std::move(closure);
  return entry->second;
}

} // namespace cuda_pathfinder::core
