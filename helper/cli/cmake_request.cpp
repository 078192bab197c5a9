#include "cli/cmake_request.hpp"

#include "base/files.hpp"
#include "plan/toolkit_directory.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The variables in a request file.
class CMakeVariables {
public:
  explicit CMakeVariables(std::string_view text) {
    std::string* value = nullptr;
    for (std::string line : split(text, "\n")) {
      if (line.back() == '\r') { // CMake writes these on Windows
        line.pop_back();
      }
      const std::size_t equals = line.find('=');
      if (starts_with(line, "\t") && value != nullptr) {
        *value += "\n" + line.substr(1);
      } else if (equals != std::string::npos) {
        value = &values_[line.substr(0, equals)];
        *value = line.substr(equals + 1);
      }
    }
  }

  /// Empty if the variable is not set, or is set to `<something>-NOTFOUND`.
  [[nodiscard]] std::string text(const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() || ends_with(found->second, "-NOTFOUND") ? "" : found->second;
  }
  [[nodiscard]] Strings list(const std::string& name) const { return split(text(name), ";"); }
  [[nodiscard]] bool is_true(const std::string& name) const { return !is_false_in_cmake(text(name)); }
  /// The value of the first variable that is true.
  [[nodiscard]] std::string first_of(const Strings& names) const {
    for (const std::string& name : names) {
      if (is_true(name)) {
        return text(name);
      }
    }
    return {};
  }
  [[nodiscard]] const std::map<std::string, std::string>& all() const { return values_; }

private:
  std::map<std::string, std::string> values_;
};

CMakeCall::Caller parse_caller(const std::string& text) {
  if (text == "find-module") {
    return CMakeCall::Caller::find_module;
  }
  if (text == "drop-in") {
    return CMakeCall::Caller::drop_in;
  }
  if (text == "drop-in-start") {
    return CMakeCall::Caller::drop_in_start;
  }
  if (text == "drop-in-end") {
    return CMakeCall::Caller::drop_in_end;
  }
  if (text == "missing-targets") {
    return CMakeCall::Caller::missing_targets;
  }
  if (text == "python-module") {
    return CMakeCall::Caller::python_module;
  }
  return CMakeCall::Caller::package;
}

CMakeCall read_call(const CMakeVariables& variables) {
  CMakeCall call;
  call.caller = parse_caller(variables.text("CALL_FROM"));
  call.package = variables.text("CALL_PACKAGE");
  call.quiet = variables.is_true(call.package + "_FIND_QUIETLY");
  // The version in find_package(CudaPathfinder) is our own, not CUDA's.
  if (call.caller == CMakeCall::Caller::find_module || call.caller == CMakeCall::Caller::drop_in) {
    call.version = VersionRequest::parse(variables.text(call.package + "_FIND_VERSION_COMPLETE"),
                                         variables.is_true(call.package + "_FIND_VERSION_EXACT"));
  }
  call.can_define_targets = variables.text("CALL_CMAKE_ROLE") == "PROJECT";
  call.has_cxx = variables.is_true("CMAKE_CXX_COMPILER_LOADED");
  call.needs_import_libraries = variables.is_true("MSVC") || variables.text("CMAKE_C_SIMULATE_ID") == "MSVC" ||
                                variables.text("CMAKE_CXX_SIMULATE_ID") == "MSVC";
  call.loader_follows_host = variables.is_true("CudaPathfinder_LOADER_CUDA_MAJORS");
  call.has_drop_in = variables.is_true("CALL_HAS_DROP_IN");
  call.cuda_compiler_version = Version::parse(variables.text("CMAKE_CUDA_COMPILER_TOOLKIT_VERSION"));
  return call;
}

Strings components_of_targets(const Strings& targets) {
  Strings names;
  for (const Component& component : catalog()) {
    if (!targets.empty() && has(targets, "CUDA::" + std::string(component.cuda_toolkit_target))) {
      names.emplace_back(component.name);
    }
  }
  return names;
}

void read_components(const CMakeVariables& variables, CMakeRequest& request) {
  if (request.call.caller == CMakeCall::Caller::missing_targets) {
    request.inputs.required = components_of_targets(variables.list("CALL_COMPONENT"));
    return;
  }
  if (request.call.is_for_whole_toolkit()) {
    request.inputs.fetch_components = split(variables.text("CudaPathfinder_FETCH_ALSO"), ";,");
    append(request.inputs.fetch_components, components_of_targets(variables.list("CALL_COMPONENT")));
    return;
  }
  if (request.call.caller != CMakeCall::Caller::package) {
    request.inputs.required = variables.list("CALL_COMPONENT");
    return;
  }
  for (const std::string& name : variables.list("CudaPathfinder_FIND_COMPONENTS")) {
    const bool required = variables.is_true("CudaPathfinder_FIND_REQUIRED_" + name);
    if (equal_ignoring_case(name, loader_component_name)) {
      request.call.loader_spellings.push_back(name);
      request.call.requires_loader = request.call.requires_loader || required;
    } else if (required) {
      request.inputs.required.push_back(name);
    } else {
      request.inputs.optional.push_back(name);
    }
  }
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

void read_cuda_compiler(const CMakeVariables& variables, const CMakeCall& call, SearchInputs& inputs) {
  inputs.named_compiler = variables.text("CALL_USERS_COMPILER");
  if (variables.is_true("CMAKE_CUDA_COMPILER_LOADED")) {
    // If we run the user's nvcc through a tree, that nvcc is the better hint, since it may be of another install.
    const std::string root = variables.text("CMAKE_CUDA_COMPILER_TOOLKIT_ROOT");
    if (inputs.named_compiler.empty() || !is_within(root, trees_directory(variables.text("CALL_WORK_DIRECTORY")))) {
      inputs.cuda_compiler = root;
    }
  } else if (inputs.named_compiler.empty() && call.is_for_whole_toolkit()) {
    inputs.cuda_compiler = variables.text("CALL_FINDCUDA_ROOT");
  }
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

void read_search_hints(const CMakeVariables& variables, const CMakeCall& call, SearchInputs& inputs) {
  inputs.require_cuda = variables.text("CudaPathfinder_REQUIRE_CUDA");
  if (inputs.require_cuda.empty()) {
    inputs.require_cuda = call.version.as_release_range();
  }
  inputs.sources = split(variables.text("CudaPathfinder_SOURCES"), ";,");
  for (const auto& entry : variables.all()) {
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
  read_cuda_compiler(variables, call, inputs);
  inputs.variables = variables.all();
  inputs.python = variables.first_of({"Python_EXECUTABLE", "Python3_EXECUTABLE"});
  inputs.python_by_older_name = variables.text("PYTHON_EXECUTABLE");
  if (!is_turned_off(variables, "CMAKE_FIND_USE_CMAKE_PATH")) {
    inputs.prefix_path = variables.list("CMAKE_PREFIX_PATH");
  }
  inputs.fetch = variables.is_true("CALL_FETCH");
  inputs.lock_file = variables.text("CudaPathfinder_LOCK_FILE");
  inputs.cache_directory = variables.text("_CudaPathfinder_CACHE_DIR");
  inputs.rpath = read_rpath_mode(variables);
  inputs.allow_mismatch = variables.is_true("CudaPathfinder_ALLOW_MISMATCH");
}

void read_target_platform(const CMakeVariables& variables, SearchInputs& inputs) {
  inputs.cross = variables.is_true("CMAKE_CROSSCOMPILING");
  std::string processor =
      variables.first_of({"CMAKE_CXX_COMPILER_ARCHITECTURE_ID", "CMAKE_C_COMPILER_ARCHITECTURE_ID"});
  if (inputs.cross) {
    inputs.sysroot = variables.text("CMAKE_SYSROOT");
    if (processor.empty()) {
      // A toolchain file need not name the processor, but the compiler's directories do, as in aarch64-linux-gnu.
      const std::string name = variables.first_of({"CMAKE_SYSTEM_PROCESSOR", "CMAKE_LIBRARY_ARCHITECTURE"});
      processor = name.empty() ? "x86_64" : name.substr(0, name.find('-'));
    }
  }
  if (!processor.empty()) {
    inputs.target = variables.text("CMAKE_SYSTEM_NAME") + "-" + processor;
  }
  inputs.find_roots = variables.list("CMAKE_FIND_ROOT_PATH");
  inputs.only_roots = variables.text("CMAKE_FIND_ROOT_PATH_MODE_LIBRARY") == "ONLY";
}

void read_build_settings(const CMakeVariables& variables, SearchInputs& inputs) {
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

} // namespace

UsageError protocol_mismatch(const std::string& package_protocol) {
  return UsageError{"This program is of another CudaPathfinder release than the CMake package that runs it.\n"
                    "The program speaks protocol " +
                    std::to_string(cmake_protocol_version) + ", and the package protocol " + package_protocol +
                    ".\nFix: unset CudaPathfinder_HELPER, or point it at the program of the package's release."};
}

CMakeRequest parse_cmake_request(std::string_view text) {
  const CMakeVariables variables(text);
  if (const std::string protocol = variables.text("CALL_PROTOCOL");
      protocol != std::to_string(cmake_protocol_version)) {
    throw protocol_mismatch(protocol.empty() ? "unknown" : protocol);
  }
  CMakeRequest request;
  request.call = read_call(variables);
  read_components(variables, request);
  read_search_hints(variables, request.call, request.inputs);
  read_target_platform(variables, request.inputs);
  read_build_settings(variables, request.inputs);
  request.cmake_program = variables.text("CMAKE_COMMAND");
  request.line_script = variables.text("CALL_LINE_SCRIPT");
  request.unchecked_targets = variables.list("CALL_UNCHECKED_TARGETS");
  request.added_directories = variables.list("CALL_ADDED_DIRECTORIES");
  request.toolkit_link_directories = variables.list("CALL_LINK_DIRECTORIES");
  request.toolkit_program_directory = variables.text("CALL_PROGRAM_DIRECTORY");
  return request;
}

CMakeRequest read_cmake_request(const std::string& file) {
  if (!is_file(file)) {
    throw UsageError("The request file " + file + " does not exist. Configure the build again.");
  }
  return parse_cmake_request(read_start(file, CMakeRequest::size_limit));
}

} // namespace cuda_pathfinder::core
