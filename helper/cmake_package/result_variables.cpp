#include "cmake_package/result_variables.hpp"

namespace cuda_pathfinder::core {
namespace {

/// By the part of the name that follows `CudaPathfinder_<component>`.
CMakeSettings component_variables(const ResolvedComponent& resolved) {
  if (!resolved.found()) {
    return {{"_FOUND", "FALSE"}, {"_VERSION", ""},     {"_FOUND_VIA", ""},   {"_LIBRARY", ""},
            {"_PATH", ""},       {"_INCLUDE_DIR", ""}, {"_INCLUDE_DIRS", ""}};
  }
  return {{"_FOUND", "TRUE"},
          {"_VERSION", resolved.version()},
          {"_FOUND_VIA", resolved.main_file().source.label()},
          {"_LIBRARY", resolved.library()},
          {"_PATH", resolved.path()},
          {"_INCLUDE_DIR", resolved.include_directory()},
          {"_INCLUDE_DIRS", cmake_list(resolved.headers.directories())}};
}

} // namespace

CMakeSettings package_variables(const Resolution& resolution, const WheelPlan& wheel) {
  CMakeSettings variables{{"CudaPathfinder_CUDA_VERSION", resolution.cuda.text()}};
  for (const ResolvedComponent& resolved : resolution.components) {
    const bool has_own_target = resolved.is_dependency && !resolved.lacks_headers;
    if (!resolved.requested.is_named_in_this_call() && !has_own_target) {
      continue;
    }
    Strings names{resolved.name()};
    add_all_unique(names, resolved.requested.spellings);
    for (const std::string& name : names) {
      for (const auto& [suffix, value] : component_variables(resolved)) {
        variables.emplace_back("CudaPathfinder_" + name + suffix, value);
      }
    }
  }
  variables.emplace_back("CudaPathfinder_SONAMES", cmake_list(wheel.sonames));
  variables.emplace_back("CudaPathfinder_WHEEL_REQUIREMENTS", cmake_list(wheel.requirements));
  return variables;
}

CMakeSettings toolkit_variables(const CudaToolkit& toolkit) {
  return {
      {"CUDAToolkit_VERSION", toolkit.version.text()},
      {"CUDAToolkit_VERSION_MAJOR", std::to_string(toolkit.version.part(0))},
      {"CUDAToolkit_VERSION_MINOR", std::to_string(toolkit.version.part(1))},
      {"CUDAToolkit_VERSION_PATCH", std::to_string(toolkit.version.part(2))},
      {"CUDAToolkit_INCLUDE_DIRS", cmake_list(toolkit.include_directories)},
      {"CUDAToolkit_LIBRARY_DIR", toolkit.library_directory},
      {"CUDAToolkit_LIBRARY_ROOT", toolkit.root},
      {"CUDAToolkit_TARGET_DIR", toolkit.target_directory},
      {"CUDAToolkit_BIN_DIR", toolkit.bin_directory},
      {"CUDAToolkit_NVCC_EXECUTABLE", toolkit.nvcc.empty() ? "CUDAToolkit_NVCC_EXECUTABLE-NOTFOUND" : toolkit.nvcc}};
}

CMakeSettings toolkit_cache_entries(const CudaToolkit& toolkit, const Resolution& resolution) {
  const ResolvedComponent* cupti = resolution.entry_of("cupti");
  CMakeSettings entries{
      {"CUDAToolkit_BIN_DIR", toolkit.bin_directory},
      {"CUDAToolkit_NVCC_EXECUTABLE", toolkit.nvcc},
      {"CUDAToolkit_CUPTI_INCLUDE_DIR", cupti != nullptr && cupti->found() ? cupti->include_directory() : ""},
      {"CUDA_CUDART", toolkit.runtime->resolved->library()}};
  for (const ResolvedComponent& resolved : resolution.components) {
    const Component& component = resolved.component();
    if (component.cuda_toolkit_target.empty() || resolved.requested.headers_only ||
        component.kind == ComponentKind::headers) {
      continue;
    }
    std::string file = resolved.found() ? resolved.main_file().file : "";
    // An exported target can do without a path in the tree, since cmake/drop_in/tree_exports.cmake replaces it.
    if (resolved.found() && resolved.main_file().made_from_header != nullptr && !toolkit.tree.empty()) {
      file = under(toolkit.library_directory, "stubs/" + name_of(file));
    }
    const char* suffix = component.kind == ComponentKind::tool ? "_EXECUTABLE" : "_LIBRARY";
    entries.emplace_back("CUDA_" + std::string(component.cuda_toolkit_target) + suffix, file);
  }
  for (auto& [name, value] : entries) {
    if (value.empty()) {
      value = name + "-NOTFOUND";
    }
  }
  return entries;
}

std::string resolution_as_cmake(const Resolution& resolution, const WheelPlan& wheel) {
  std::string script;
  for (const auto& [name, value] : package_variables(resolution, wheel)) {
    script += cmake_command("set", {name, cmake_literal(value)});
  }
  return script;
}

} // namespace cuda_pathfinder::core
