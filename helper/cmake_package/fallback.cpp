#include "cmake_package/fallback.hpp"

#include "base/usage_error.hpp"
#include "messages/cmake_syntax.hpp"
#include "model/request.hpp"

namespace cuda_pathfinder::core {
namespace {

RequestedComponent parse_target(const std::string& name) {
  const std::optional<RequestedComponent> requested = RequestedComponent::parse(name);
  if (!requested) {
    throw UsageError("CudaPathfinder::" + name + " is not one of CudaPathfinder's targets.");
  }
  return *requested;
}

struct Linked {
  const Component* component;
  bool is_optional;
};

/// The component and all that is linked with it. Each comes before those that it needs.
std::vector<Linked> linked_with(const Component& component, bool is_optional = false) {
  std::vector<Linked> all{{&component, is_optional}};
  for (const Dependency& dependency : component.dependencies) {
    append(all, linked_with(dependency.component(), is_optional || dependency.optional));
  }
  return all;
}

/// The components that the package's shared libraries load, if the author had them.
Strings loaded_components(const ExportedPackage& package) {
  Strings names;
  for (const std::string& target : package.linked_by_shared_libraries) {
    const RequestedComponent requested = parse_target(target);
    for (const Linked& linked : linked_with(*requested.component)) {
      if (!requested.headers_only && linked.component->kind == ComponentKind::library) {
        names.emplace_back(linked.component->name);
      }
    }
  }
  return names;
}

// Most targets of FindCUDAToolkit would not do: some bring the driver, and some lack what a static library needs.
std::string stand_in_command(const std::string& target, const Strings& loaded, bool is_for_windows) {
  const RequestedComponent requested = parse_target(target);
  Strings arguments{target, cmake_literal(std::string(requested.component->header))};
  Strings system_libraries;
  for (const auto& [component, is_optional] : linked_with(*requested.component)) {
    const std::string file_stem(component->file_stem);
    if (!is_for_windows && has(loaded, std::string(component->name))) {
      append(arguments, Strings{"FORCED", file_stem});
    }
    if (requested.headers_only) {
      continue;
    }
    if (component->kind == ComponentKind::driver && !component->cuda_toolkit_target.empty()) {
      append(arguments, Strings{"TARGET", "CUDA::" + std::string(component->cuda_toolkit_target)});
    } else if (component->is_linked()) {
      append(arguments, Strings{is_optional ? "OPTIONAL" : "LIBRARY", file_stem});
    }
    for (const std::string_view name :
         is_for_windows ? component->windows_system_libraries : component->linux_system_libraries) {
      add_unique(system_libraries, std::string(name));
    }
  }
  for (const std::string& library : system_libraries) {
    append(arguments, Strings{"SYSTEM", library});
  }
  return cmake_command("_cuda_pathfinder_stand_in", arguments);
}

/// Whether a shared library has only the headers of a library that its users get too, and so may open that by name. If
/// it is pinned, it then opens the author's file, and nothing in the user's link can change that.
bool may_open_a_passed_on_library(const ExportedPackage& package, const Strings& loaded) {
  return has_any(package.linked_by_shared_libraries, [&](const std::string& target) {
    const RequestedComponent requested = parse_target(target);
    const std::string name(requested.component->name);
    // With the static library it has all that the headers declare, and needs to open nothing.
    const bool is_linked = has(loaded, name) || has(package.linked_by_shared_libraries, name + "_static");
    const bool is_passed_on = has(package.passed_on, name) || has(package.passed_on, name + "_headers");
    return requested.component->kind == ComponentKind::library && !is_linked && is_passed_on;
  });
}

} // namespace

std::optional<Fallback> fallback_for(const ExportedPackage& package) {
  if (has(package.passed_on, loader_component_name)) {
    return std::nullopt;
  }
  const Strings loaded = loaded_components(package);
  Fallback fallback;
  for (const std::string& target : package.passed_on) {
    fallback.stand_ins += stand_in_command(target, loaded, package.is_for_windows);
  }
  const std::string release = package.cuda.text();
  const std::string major = package.cuda.first(1).text();
  if (release.empty()) {
    fallback.needed_cuda = "CUDA";
    fallback.version_pattern = ".*";
  } else if (package.is_pinned && !package.is_for_windows && may_open_a_passed_on_library(package, loaded)) {
    fallback.needed_cuda = "CUDA " + release + ", to which its shared library is pinned";
    fallback.version_pattern = "^" + replace_all(release, ".", "[.]") + "[.]";
  } else {
    fallback.needed_cuda = "CUDA " + release + " or a later " + major + ".x";
    fallback.version_pattern = "^" + major + "[.]";
  }
  return fallback;
}

} // namespace cuda_pathfinder::core
