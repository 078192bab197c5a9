#include "cmake_package/questions.hpp"

#include "drop_in/project_toolkit.hpp"
#include "platform/child_process.hpp"

namespace cuda_pathfinder::core {
namespace {

Strings components_of_targets(const Strings& targets) {
  Strings names;
  for (const Component& component : catalog()) {
    if (!targets.empty() && has(targets, "CUDA::" + std::string(component.cuda_toolkit_target))) {
      names.emplace_back(component.name);
    }
  }
  return names;
}

/// CudaPathfinder_RPATH, or what CMake's own switches imply.
std::string read_rpath_mode(const CMakeVariables& variables) {
  std::string mode = variables.text("CudaPathfinder_RPATH");
  if (variables.is_true("CMAKE_SKIP_RPATH") && is_one_of(lower(mode), {"", "build"})) {
    return "NONE";
  }
  if (variables.is_true("CMAKE_SKIP_INSTALL_RPATH") && mode.empty()) {
    return "BUILD";
  }
  return mode;
}

void read_cuda_compiler(const CMakeVariables& variables, const ProjectCache& cache, SearchInputs& inputs) {
  inputs.named_compiler = users_compiler(cache);
  // Without the drop-in, the ledger cannot know of a compiler that CMake found before our first call.
  const bool was_found = cache.has_cuda_language && !cache.ledger.start.is_made && !cache.ledger.search.is_made &&
                         entry_named(cache.entries, compiler_entry).type == "FILEPATH";
  // A mere name means the first on PATH, where `run` has put the selected one.
  const bool is_that_of_run = inputs.named_compiler == "nvcc" && variables.is_true("CALL_IS_BELOW_RUN");
  if (was_found || is_that_of_run || has(cache.inherited, compiler_entry)) {
    inputs.named_compiler = cache.ledger.users_cudacxx;
  }
  // If we run the user's nvcc through a tree, that nvcc is the better hint, since it may be of another install.
  const std::string root = variables.text("CMAKE_CUDA_COMPILER_TOOLKIT_ROOT");
  if (variables.is_true("CMAKE_CUDA_COMPILER_LOADED") &&
      (inputs.named_compiler.empty() || !is_within(root, cache.trees))) {
    inputs.cuda_compiler = root;
  }
}

/// What CMake or we have put into these variables is no wish of the user's.
void read_compile_settings(const CMakeVariables& variables, const ProjectCache& cache, SearchInputs& inputs) {
  const std::string architectures = variables.text(architectures_entry);
  if (!cache.ledger.has_claim(architectures_entry) ||
      architectures != entry_named(cache.entries, architectures_entry).value) {
    inputs.architectures = architectures;
  }
  inputs.torch_architectures = variables.text("TORCH_CUDA_ARCH_LIST");
  if (variables.text("CMAKE_CUDA_HOST_COMPILER") != variables.text(our_host_compiler_entry)) {
    inputs.host_compiler = variables.text("CMAKE_CUDA_HOST_COMPILER");
  }
  inputs.cxx_compiler = variables.text("CMAKE_CXX_COMPILER");
  inputs.cuda_flags = trim(variables.text("CMAKE_CUDA_FLAGS"));
  inputs.initial_cuda_flags = variables.text("CMAKE_CUDA_FLAGS_INIT");
}

/// Whether one of CMake's switches that are on by default has been turned off.
bool is_turned_off(const CMakeVariables& variables, const std::string& name) {
  return !variables.text(name).empty() && !variables.is_true(name);
}

Exclusions read_exclusions(const CMakeVariables& variables) {
  Exclusions exclusions;
  for (const std::string start : {"CMAKE_IGNORE_", "CMAKE_SYSTEM_IGNORE_"}) {
    append(exclusions.directories, variables.list(start + "PATH"));
    append(exclusions.prefixes, variables.list(start + "PREFIX_PATH"));
  }
  exclusions.skips_package_roots = is_turned_off(variables, "CMAKE_FIND_USE_PACKAGE_ROOT_PATH");
  exclusions.skips_cmake_environment = is_turned_off(variables, "CMAKE_FIND_USE_CMAKE_ENVIRONMENT_PATH");
  exclusions.skips_system_environment = is_turned_off(variables, "CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH");
  exclusions.skips_system_paths = is_turned_off(variables, "CMAKE_FIND_USE_CMAKE_SYSTEM_PATH");
  return exclusions;
}

void read_search_hints(const CMakeVariables& variables, SearchInputs& inputs) {
  inputs.require_cuda = variables.text("CudaPathfinder_REQUIRE_CUDA");
  inputs.sources = split(variables.text("CudaPathfinder_SOURCES"), ";,");
  for (const auto& entry : variables.all) {
    const std::string component = component_in_root_variable(entry.first);
    if (!component.empty() && variables.is_true(entry.first)) {
      // A find-module passes CUPTI_ROOT and the like under our name, but messages must give the user's.
      std::string variable = entry.first;
      if (component == variables.text("CALL_COMPONENT") && !variables.text("CALL_ROOT_VARIABLE").empty()) {
        variable = variables.text("CALL_ROOT_VARIABLE");
      }
      for (const std::string& directory : variables.list(entry.first)) {
        inputs.component_roots.push_back({component, directory, variable});
      }
    }
  }
  inputs.exclusions = read_exclusions(variables);
  if (!inputs.exclusions.skips_package_roots) {
    inputs.toolkit_roots =
        variables.list(variables.text("CUDAToolkit_ROOT").empty() ? "CUDATOOLKIT_ROOT" : "CUDAToolkit_ROOT");
  }
  inputs.variables = variables.all;
  inputs.python = variables.first_of({"Python_EXECUTABLE", "Python3_EXECUTABLE"});
  inputs.python_by_older_name = variables.text("PYTHON_EXECUTABLE");
  if (!is_turned_off(variables, "CMAKE_FIND_USE_CMAKE_PATH")) {
    inputs.prefix_path = variables.list("CMAKE_PREFIX_PATH");
  }
  inputs.fetch = is_switched_on("CudaPathfinder_FETCH", variables.text("CALL_FETCH"));
  inputs.lock_file = variables.text("CALL_LOCK_FILE");
  inputs.locked = is_switched_on("CudaPathfinder_LOCKED", variables.text("CALL_LOCKED"));
  inputs.cache_directory = variables.text("_CudaPathfinder_CACHE_DIR");
  inputs.rpath = read_rpath_mode(variables);
  inputs.allow_mismatch =
      is_switched_on("CudaPathfinder_ALLOW_MISMATCH", variables.text("CudaPathfinder_ALLOW_MISMATCH"));
}

void read_build_inputs(const CMakeVariables& variables, SearchInputs& inputs) {
  inputs.flags = shell_words(variables.text("CALL_FLAGS"));
  inputs.compilers = {variables.text("CMAKE_C_COMPILER"), variables.text("CMAKE_CXX_COMPILER")};
  inputs.include_directories = variables.list("CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES");
  inputs.implicit_include_directories = variables.list("CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES");
  append(inputs.implicit_include_directories, variables.list("CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES"));
  inputs.implicit_link_directories = variables.list("CMAKE_CXX_IMPLICIT_LINK_DIRECTORIES");
  append(inputs.implicit_link_directories, variables.list("CMAKE_C_IMPLICIT_LINK_DIRECTORIES"));

  inputs.base_directory = variables.text("CMAKE_SOURCE_DIR");
  inputs.work_directory = variables.text("CALL_WORK_DIRECTORY");
  inputs.selection_file = variables.text("CALL_SELECTION_FILE");
  inputs.previous_environments = {variables.text("_CudaPathfinder_VENV"), variables.text("_CudaPathfinder_CONDA")};
}

/// Also limits the search to the releases that can have that version.
VersionRequest read_version(const CMakeVariables& variables, const std::string& package, SearchInputs& inputs) {
  VersionRequest version = VersionRequest::parse(variables.text(package + "_FIND_VERSION_COMPLETE"),
                                                 variables.is_true(package + "_FIND_VERSION_EXACT"));
  if (inputs.require_cuda.empty()) {
    inputs.require_cuda = version.as_release_range();
  }
  return version;
}

} // namespace

CMakeProject::CMakeProject(const CMakeVariables& variables, const Machine& this_machine)
    : cache(read_project_cache(variables, this_machine)),
      quiet(variables.is_true(variables.text("CALL_PACKAGE") + "_FIND_QUIETLY")),
      is_script(variables.text("CALL_CMAKE_ROLE") != "PROJECT"),
      needs_import_libraries(variables.is_true("MSVC") || variables.text("CMAKE_C_SIMULATE_ID") == "MSVC" ||
                             variables.text("CMAKE_CXX_SIMULATE_ID") == "MSVC"),
      has_drop_in(variables.is_true("CALL_HAS_DROP_IN")),
      has_given_up_compiler(variables.is_true("CALL_HAS_GIVEN_UP_COMPILER")),
      is_below_run(variables.is_true("CALL_IS_BELOW_RUN")),
      fetch_also(split(variables.text("CudaPathfinder_FETCH_ALSO"), ";,")), needs(variables.list("CALL_NEEDS")),
      has_given_toolkit(has(variables.list("CALL_STAGES"), "search")) {
  read_search_hints(variables, inputs);
  read_cuda_compiler(variables, cache, inputs);
  read_compile_settings(variables, cache, inputs);
  read_target_platform(variables, inputs);
  read_build_inputs(variables, inputs);
  if (cache.ledger.has_claim(findcuda_root_entry) || has(cache.inherited, findcuda_root_entry)) {
    inputs.variables.erase(findcuda_root_entry);
  }
  machine = machine_for(inputs, without_added_directories(this_machine, variables.list("CALL_ADDED_DIRECTORIES")));
  machine.run = child_runner(default_child_time_limit);
}

PackageQuestion::PackageQuestion(const CMakeVariables& variables, const Machine& this_machine)
    : CMakeProject(variables, this_machine), has_cxx(variables.is_true("CMAKE_CXX_COMPILER_LOADED")) {
  for (const std::string& name : variables.list("CudaPathfinder_FIND_COMPONENTS")) {
    const bool required = variables.is_true("CudaPathfinder_FIND_REQUIRED_" + name);
    if (equal_ignoring_case(name, loader_component_name)) {
      loader_spellings.push_back(name);
      requires_loader = requires_loader || required;
    } else {
      (required ? inputs.required : inputs.optional).push_back(name);
    }
  }
}

ModuleQuestion::ModuleQuestion(const CMakeVariables& variables, const Machine& this_machine)
    : CMakeProject(variables, this_machine), package(variables.text("CALL_PACKAGE")),
      version(read_version(variables, package, inputs)) {
  inputs.required = variables.list("CALL_COMPONENT");
}

ToolkitQuestion::ToolkitQuestion(const CMakeVariables& variables, const Machine& this_machine)
    : CMakeProject(variables, this_machine), package(variables.text("CALL_PACKAGE")),
      version(read_version(variables, package, inputs)),
      cuda_compiler_version(Version::parse(variables.text("CMAKE_CUDA_COMPILER_TOOLKIT_VERSION"))),
      may_have_dependency_provider(variables.list("CMAKE_PROJECT_TOP_LEVEL_INCLUDES").size() > 1) {
  inputs.fetch_components = fetch_also;
  append(inputs.fetch_components, components_of_targets(variables.list("CALL_COMPONENT")));
  if (!variables.is_true("CMAKE_CUDA_COMPILER_LOADED") && inputs.named_compiler.empty() &&
      inputs.variables.count(findcuda_root_entry) != 0) {
    inputs.cuda_compiler = variables.text(findcuda_root_entry);
  }
}

LanguageQuestion::LanguageQuestion(const CMakeVariables& variables, const Machine& this_machine)
    : CMakeProject(variables, this_machine), step(variables.text("CALL_STEP")),
      is_only_checked(variables.is_true("CALL_IS_ONLY_CHECKED")), offered_nvcc(variables.text("CALL_NVCC")),
      output(variables.text("CALL_OUTPUT")), cmake_version(Version::parse(variables.text("CMAKE_VERSION"))),
      architectures(variables.text(step == "end" ? "CALL_ARCHITECTURES" : architectures_entry)),
      native_architectures(variables.text("CALL_NATIVE_ARCHITECTURES")),
      who_requires_cxx20(variables.text("CALL_WHO_REQUIRES_CXX20")), refusal(variables.text("CALL_REFUSAL")),
      releases_without_refusal(variables.text("CALL_RELEASES_WITHOUT_REFUSAL")),
      compiler_named_at_refusal(variables.text("CALL_NAMED_AT_REFUSAL")) {
  if (variables.is_true(compiler_entry)) {
    compiler = variables.list(compiler_entry).front();
  }
}

MissingTargetsQuestion::MissingTargetsQuestion(const CMakeVariables& variables, const Machine& this_machine)
    : CMakeProject(variables, this_machine), targets(variables.list("CALL_COMPONENT")) {
  inputs.required = components_of_targets(targets);
}

PythonQuestion::PythonQuestion(const CMakeVariables& variables, const Machine& this_machine)
    : CMakeProject(variables, this_machine),
      loader_follows_host(variables.is_true("CudaPathfinder_LOADER_CUDA_MAJORS")) {}

} // namespace cuda_pathfinder::core
