#include "run/cmake_below.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {

bool configures_project(const Strings& arguments) {
  const auto selects_other_mode = [](const std::string& word) {
    return is_one_of(word, {"--build", "--install", "--open", "--workflow", "--find-package", "--system-information",
                            "--version", "-version", "-E", "-h", "-N"}) ||
           starts_with(word, "-P") || starts_with(word, "--help") || starts_with(word, "--list-presets");
  };
  return !arguments.empty() && !has_any(arguments, selects_other_mode);
}

CMakeSettings cmake_entries_for(const SearchInputs& inputs, const Request& request, const Machine& machine) {
  const SearchHints& hints = request.hints;
  CMakeSettings entries{
      {"CudaPathfinder_REQUIRE_CUDA", inputs.require_cuda},
      {"CudaPathfinder_SOURCES", cmake_list(inputs.sources)},
      {"CUDAToolkit_ROOT", cmake_list(hints.toolkit_roots)},
      {"CMAKE_CUDA_COMPILER", is_file(machine.absolute(inputs.cuda_compiler)) ? hints.cuda_compiler : ""},
      {"Python_EXECUTABLE", hints.python},
      {"CMAKE_PREFIX_PATH", cmake_list(hints.prefix_path)},
      {"CudaPathfinder_RPATH", inputs.rpath},
      {"CudaPathfinder_ALLOW_MISMATCH", inputs.allow_mismatch ? "ON" : ""},
      {"CudaPathfinder_FETCH", inputs.fetch ? cmake_bool(*inputs.fetch) : ""},
      {"CudaPathfinder_FETCH_ALSO", cmake_list(inputs.fetch_components)},
      {"CudaPathfinder_LOCK_FILE", request.fetch.lock_file},
      {"CudaPathfinder_LOCKED", inputs.locked ? cmake_bool(*inputs.locked) : ""}};
  for (const auto& [component, root] : hints.component_roots) {
    entries.emplace_back("CudaPathfinder_" + std::string(component->name) + "_ROOT", cmake_list(root.directories));
  }
  return all_where(entries, [](const auto& entry) { return !entry.second.empty(); });
}

std::string script_for_cmake(const CMakeSettings& entries, const std::string& package) {
  std::string script = cmake_command("include", {cmake_literal(under(package, "run/attach.cmake"))});
  for (const auto& [name, value] : entries) {
    script += cmake_command("_cuda_pathfinder_store", {name, cmake_literal(value)});
  }
  return script;
}

bool sets_own_toolchain_file(const std::string& project_directory) {
  const std::string text = lower(read_start(under(project_directory, "CMakeLists.txt"), 1U << 20U));
  return contains(join(split(text, " \t\r\n"), ""), "set(cmake_toolchain_file");
}

void name_toolchain_file(RunVariables& variables, const Machine& machine, const std::string& package) {
  const std::string ours = under(package, "run/toolchain.cmake");
  if (machine.variable("CMAKE_TOOLCHAIN_FILE") != ours) {
    variables.set("CMAKE_TOOLCHAIN_FILE", ours);
  }
}

} // namespace cuda_pathfinder::core
