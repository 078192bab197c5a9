#include "find/search_inputs.hpp"

#include "base/files.hpp"
#include "find/cache_directory.hpp"
#include "installs/tree_manifest.hpp"
#include "messages/terms.hpp"
#include "model/compiler_flags.hpp"

namespace cuda_pathfinder::core {
namespace {

bool is_bare_name(const std::string& text) { return text.find_first_of("/\\") == std::string::npos; }

/// Makes the user's paths absolute.
class InputPaths {
public:
  InputPaths(const SearchInputs& inputs, const Machine& machine) : base_(inputs.base_directory), machine_(machine) {}

  [[nodiscard]] std::string one(const std::string& path) const {
    if (path.empty() || base_.empty() || starts_with(path, "~/") || is_absolute(replace_all(path, "\\", "/"))) {
      return machine_.absolute(path);
    }
    return machine_.absolute(under(base_, path));
  }

  /// A name without a directory is looked up on PATH.
  [[nodiscard]] std::string program(const std::string& text) const {
    return is_bare_name(text) ? machine_.program_on_path({text}) : one(text);
  }

  [[nodiscard]] Strings all(const Strings& paths) const {
    Strings result;
    for (const std::string& path : paths) {
      add_unique(result, one(path));
    }
    return result;
  }

private:
  const std::string& base_;
  const Machine& machine_;
};

RequestedComponent parse_component(const std::string& name) {
  if (equal_ignoring_case(name, loader_component_name)) {
    throw UsageError("There is nothing to find for \"" + name + "\". find_package compiles the loader from source.");
  }
  const std::optional<RequestedComponent> requested = RequestedComponent::parse(name);
  if (!requested) {
    throw UsageError(unknown_name_message(name) +
                     " `cuda-pathfinder list` has them all, as has docs/components.md in CudaPathfinder's source.");
  }
  return *requested;
}

std::vector<RequestedComponent> parse_components(const SearchInputs& inputs) {
  std::vector<RequestedComponent> components;
  for (const std::string& name : inputs.required) {
    components.push_back(parse_component(name));
    components.back().fetching = Fetching::always;
  }
  for (const std::string& name : inputs.optional) {
    components.push_back(parse_component(name));
    components.back().fetching = Fetching::if_possible;
    components.back().required = false;
  }
  return components;
}

ReleaseRange parse_required_range(const std::string& text) {
  const std::optional<ReleaseRange> range = ReleaseRange::parse(text);
  if (!range) {
    throw UsageError("CudaPathfinder_REQUIRE_CUDA (--require-cuda) is \"" + text +
                     "\".\nWrite 12, 12.8 or a range such as 12.4...<13.");
  }
  return *range;
}

std::vector<Source> parse_sources(const Strings& labels) {
  std::vector<Source> sources;
  for (const std::string& label : labels) {
    const std::optional<Source> source = Source::from_label(trim(label));
    if (!source) {
      throw UsageError("CudaPathfinder_SOURCES (--sources) has the unknown label \"" + label +
                       "\".\nLabels: " + join(labels_of(default_search_order()), ", ") + ".");
    }
    add_unique(sources, *source);
  }
  return sources;
}

RpathMode parse_rpath(const std::string& text) {
  if (is_one_of(lower(text), {"", "pin"})) {
    return RpathMode::pin;
  }
  if (lower(text) == "build") {
    return RpathMode::build;
  }
  if (lower(text) == "none") {
    return RpathMode::none;
  }
  throw UsageError("CudaPathfinder_RPATH (--rpath) is \"" + text + "\". Write PIN or NONE, or in CMake also BUILD.");
}

std::string locate_python(const std::string& text, const InputPaths& paths) {
  if (text.empty()) {
    return {};
  }
  std::string python = paths.program(text);
  if (!is_file(python)) {
    std::string problem = "does not exist.";
    if (is_bare_name(text)) {
      problem = "does not exist on PATH.";
    } else if (is_directory(python)) {
      problem = "is a directory. Name the Python program in it.";
    } else if (!is_absolute(text)) {
      problem = "does not exist. It was taken to mean " + python + ".";
    }
    throw UsageError("Python_EXECUTABLE (--python) is \"" + text + "\", which " + problem);
  }
  return python;
}

/// The program in a value of CUDACXX or CMAKE_CUDA_COMPILER, which may go on with arguments. CMake reports a wrong one.
std::string locate_compiler(const std::string& text, const InputPaths& paths) {
  const Strings parts = is_file(text) ? Strings{text} : shell_words(replace_all(text, ";", " "));
  return parts.empty() ? "" : paths.program(parts.front());
}

/// The package that a variable such as NCCL_ROOT or cuDNN_LIBRARY_PATH names a copy of; null for any other variable.
const Package* package_named_by(const std::string& variable) {
  const std::size_t underscore = variable.find('_');
  if (underscore == std::string::npos ||
      !is_one_of(variable.substr(underscore),
                 {"_ROOT", "_ROOT_DIR", "_DIR", "_HOME", "_PATH", "_LIBRARY", "_LIBRARY_PATH", "_LIBRARY_DIR",
                  "_LIB_DIR", "_INCLUDE_DIR", "_INCLUDE_PATH"})) {
    return nullptr;
  }
  const std::string name = variable.substr(0, underscore);
  return first_where(all_packages(), [&](const Package& package) { return equal_ignoring_case(name, package.name); });
}

/// The installs that are named by the variables which find-modules usually read.
std::vector<NamedLocation> named_locations_in(const Variables& cmake_variables, const InputPaths& paths,
                                              const Machine& machine) {
  std::vector<NamedLocation> locations;
  const auto add = [&](const std::string& name, const Package* package) {
    const auto in_cmake = cmake_variables.find(name);
    const bool is_set_in_cmake = in_cmake != cmake_variables.end() && !in_cmake->second.empty();
    std::string path = is_set_in_cmake ? paths.one(in_cmake->second) : machine.path_variable(name);
    if (!path.empty() && is_file(path)) {
      path = parent_of(path);
    }
    if (!path.empty() && is_directory(path) && !TreeManifest::read(path) && !TreeManifest::read(parent_of(path))) {
      locations.push_back({name, path, package});
    }
  };
  for (const Variables* variables : {&cmake_variables, &machine.variables}) {
    for (const auto& entry : *variables) {
      if (const Package* package = package_named_by(entry.first)) {
        add(entry.first, package);
      }
    }
  }
  for (const char* name : {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDA_TOOLKIT_ROOT_DIR"}) {
    add(name, nullptr);
  }
  return locations;
}

Selection read_selection(const std::string& file) {
  if (file.empty()) {
    return {};
  }
  if (!is_file(file)) {
    throw UsageError("The file " + file + " is missing. Configure the build again.");
  }
  std::optional<Selection> selection = Selection::parse(read_start(file, Selection::size_limit));
  if (!selection) {
    throw UsageError("The file " + file + " was written by a newer CudaPathfinder. Configure the build again.");
  }
  return *selection;
}

SearchHints hints_for(const SearchInputs& inputs, const InputPaths& paths, const Machine& machine) {
  SearchHints hints;
  for (const ComponentRoot& root : inputs.component_roots) {
    if (!root.variable.empty() && !RequestedComponent::parse(root.component)) {
      throw UsageError("The variable " + root.variable + " is set. " + unknown_name_message(root.component));
    }
    const Component* component = parse_component(root.component).component;
    if (!root.directory.empty()) {
      hints.component_roots[component].directories.push_back(paths.one(root.directory));
      hints.component_roots[component].variable = root.variable;
    }
  }
  hints.toolkit_roots = paths.all(inputs.toolkit_roots);
  hints.named_compiler = locate_compiler(inputs.named_compiler, paths);
  hints.cuda_compiler = paths.one(inputs.cuda_compiler);
  // Clang, or a wrapper, does not lie in the toolkit that it uses.
  if (hints.cuda_compiler.empty() && is_one_of(name_of(real_path(hints.named_compiler)), {"nvcc", "nvcc.exe"})) {
    hints.cuda_compiler = hints.named_compiler;
  }
  hints.named_locations = named_locations_in(inputs.variables, paths, machine);
  hints.exclusions = inputs.exclusions;
  hints.exclusions.directories = paths.all(inputs.exclusions.directories);
  hints.exclusions.prefixes = paths.all(inputs.exclusions.prefixes);
  hints.python = locate_python(inputs.python, paths);
  // Many projects set this for purposes of their own, so a value that is no interpreter is no error.
  if (const std::string& older = inputs.python_by_older_name; hints.python.empty() && !older.empty()) {
    const std::string python = paths.program(older);
    hints.python = is_file(python) ? python : "";
  }
  hints.prefix_path = paths.all(inputs.prefix_path);
  hints.project_directory = inputs.base_directory;
  hints.sources = parse_sources(inputs.sources);
  hints.environments = inputs.previous_environments;
  return hints;
}

BuildDirectories build_directories_for(const SearchInputs& inputs, const InputPaths& paths, const Machine& machine) {
  BuildDirectories build;
  const std::vector<Flag> flags = parse_flags(inputs.flags);
  for (const std::string& directory : split(join(values_of(flags, Flag::Meaning::run_path), ":"), ":")) {
    if (is_absolute(directory)) {
      add_unique(build.run_path, machine.cross ? machine.sysroot + directory : directory);
    }
  }
  // conda's compilers add their own prefix to every run path.
  for (const std::string& compiler : inputs.compilers) {
    if (const std::string prefix = parent_of(parent_of(compiler)); is_directory(under(prefix, "conda-meta"))) {
      add_unique(build.run_path, under(prefix, "lib"));
    }
  }

  build.implicit_link_directories = inputs.implicit_link_directories;
  build.implicit_includes = paths.all(inputs.implicit_include_directories);
  build.includes = paths.all(values_of(flags, Flag::Meaning::include_directory));
  for (const std::string& directory : paths.all(inputs.include_directories)) {
    // CMake leaves a directory off the command line if the compiler searches it anyway.
    const auto is_same = [&](const std::string& implicit) { return same_file(implicit, directory); };
    if (!has_any(build.implicit_includes, is_same)) {
      add_unique(build.includes, directory);
    }
  }
  add_all_unique(build.includes, machine.path_list("CPATH"));
  return build;
}

/// As CMake does it, a variable comes before the environment for the architectures, and after it for the host compiler.
CompileSettings compile_settings_for(const SearchInputs& inputs, const InputPaths& paths, const Machine& machine) {
  const auto first_set = [](const Strings& values) {
    const std::string* first = first_where(values, [](const std::string& value) { return !value.empty(); });
    return first != nullptr ? *first : "";
  };
  CompileSettings settings;
  const std::string for_cmake = first_set({inputs.architectures, machine.variable("CUDAARCHS")});
  settings.architectures = architectures_in(parse_cmake_architectures(for_cmake));
  settings.architectures_variable = inputs.architectures.empty() ? "CUDAARCHS" : "CMAKE_CUDA_ARCHITECTURES";
  if (settings.architectures.empty() && for_cmake != "native") {
    settings.architectures_variable = "TORCH_CUDA_ARCH_LIST";
    settings.architectures = architectures_in(
        parse_torch_architectures(first_set({inputs.torch_architectures, machine.variable("TORCH_CUDA_ARCH_LIST")})));
  }
  // Once CMake has the language, its variable has the other two. CUDACXX may have options after the program.
  const std::string flags =
      first_set({inputs.cuda_flags, machine.variable("CUDAFLAGS") + " " + inputs.initial_cuda_flags});
  settings.flags =
      shell_words(flags + " " + machine.variable("NVCC_PREPEND_FLAGS") + " " + machine.variable("NVCC_APPEND_FLAGS"));
  if (const std::string command = machine.variable("CUDACXX"); contains(command, " -") && !is_file(command)) {
    append(settings.flags, shell_words(command.substr(command.find(" -"))));
  }
  std::string in_flags;
  for (std::size_t index = 0; index < settings.flags.size(); ++index) {
    const std::string& flag = settings.flags[index];
    const std::size_t equals = flag.find('=');
    if (is_one_of(flag.substr(0, equals), {"-ccbin", "--compiler-bindir"}) &&
        (equals != std::string::npos || index + 1 < settings.flags.size())) {
      in_flags = equals != std::string::npos ? flag.substr(equals + 1) : settings.flags[index + 1];
      in_flags = is_directory(in_flags) ? under(in_flags, "gcc") : in_flags;
    }
  }
  settings.is_host_in_flags = !in_flags.empty();
  settings.host_compiler = locate_compiler(
      first_set({in_flags, machine.variable("CUDAHOSTCXX"), inputs.host_compiler, machine.variable("NVCC_CCBIN")}),
      paths);
  settings.cxx_compiler = locate_compiler(
      first_set({inputs.cxx_compiler, machine.variable("CXX"), machine.program_on_path({"c++", "g++", "clang++"})}),
      paths);
  return settings;
}

/// `all` stands for the whole toolkit with cuDNN and NCCL, as far as the release has wheels of them.
std::vector<RequestedComponent> components_to_fetch(const std::string& name) {
  if (lower(name) != "all") {
    RequestedComponent named = parse_component(name);
    named.required = false;
    named.fetching = Fetching::always;
    return {named};
  }
  std::vector<RequestedComponent> components;
  for (const Component& component : catalog()) {
    if (component.package->in_toolkit() || component.package->is_added_to_toolkits) {
      components.push_back(RequestedComponent::named(component, /*required=*/false, Fetching::if_possible));
    }
  }
  return components;
}

FetchSettings fetch_settings_for(const SearchInputs& inputs, const InputPaths& paths, const Machine& machine) {
  FetchSettings settings;
  settings.is_on = inputs.fetch.value_or(false);
  settings.cache = inputs.cache_directory.empty() ? cache_directory(machine) : machine.absolute(inputs.cache_directory);
  settings.lock_file = paths.one(std::string(trim(inputs.lock_file)));
  settings.is_locked = inputs.locked.value_or(false);
  if (settings.is_locked && settings.lock_file.empty()) {
    throw UsageError("CudaPathfinder_LOCKED (--locked) is on, but no lock file is named.\n"
                     "Fix: name it in CudaPathfinder_LOCK_FILE (--lock-file).");
  }
  if (settings.is_locked && !settings.is_on) {
    throw UsageError("CudaPathfinder_LOCKED (--locked) is on, but the lock file " + settings.lock_file +
                     " is used only with fetching.\nFix: add -DCudaPathfinder_FETCH=ON (--fetch).");
  }
  settings.more_names = inputs.fetch_components;
  for (const std::string& name : inputs.fetch_components) {
    append(settings.more_components, components_to_fetch(std::string(trim(name))));
  }
  return settings;
}

} // namespace

void read_target_platform(const CMakeVariables& variables, SearchInputs& inputs) {
  // CMake calls a build for Cray's compute nodes a cross build, but they share the files of the machine that builds.
  const bool is_cray = variables.text("CMAKE_SYSTEM_NAME") == "CrayLinuxEnvironment";
  inputs.cross = variables.is_true("CMAKE_CROSSCOMPILING") && (!is_cray || variables.is_true("CMAKE_SYSROOT"));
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
    inputs.target = (is_cray ? "Linux" : variables.text("CMAKE_SYSTEM_NAME")) + "-" + processor;
  }
  inputs.find_roots = variables.list("CMAKE_FIND_ROOT_PATH");
  inputs.only_roots = variables.text("CMAKE_FIND_ROOT_PATH_MODE_LIBRARY") == "ONLY";
}

Machine machine_for(const SearchInputs& inputs, Machine machine) {
  if (!inputs.target.empty()) {
    const std::optional<Platform> target = Platform::parse(inputs.target);
    if (!target) {
      throw UsageError("NVIDIA ships no CUDA for \"" + inputs.target +
                       "\".\nTargets: linux-x86_64, linux-aarch64, linux-ppc64le, windows-x86_64, windows-aarch64.");
    }
    machine.target = *target;
    machine.cross = machine.cross || machine.target != machine.host;
  }
  machine.cross = machine.cross || inputs.cross;
  const InputPaths paths(inputs, machine);
  if (inputs.sysroot == "/") {
    machine.sysroot.clear();
  } else if (!inputs.sysroot.empty()) {
    machine.sysroot = real_path(paths.one(inputs.sysroot));
  }
  machine.find_roots = paths.all(inputs.find_roots);
  machine.only_roots = inputs.only_roots;
  return machine;
}

Request request_for(const SearchInputs& inputs, const Machine& machine) {
  const InputPaths paths(inputs, machine);
  Request request;
  request.components = parse_components(inputs);
  request.hints = hints_for(inputs, paths, machine);
  request.require_cuda = parse_required_range(inputs.require_cuda);
  request.build = build_directories_for(inputs, paths, machine);
  request.compile = compile_settings_for(inputs, paths, machine);
  request.fetch = fetch_settings_for(inputs, paths, machine);
  request.work_directory = paths.one(inputs.work_directory);
  request.rpath = parse_rpath(inputs.rpath);

  // The components of earlier calls are resolved again, perhaps from a directory that lacks those calls' inputs.
  request.earlier = read_selection(inputs.selection_file);
  request.allow_mismatch = inputs.allow_mismatch || request.earlier.allows_mismatch;
  add_all_unique(request.build.run_path, request.earlier.earlier_run_path);
  return request;
}

} // namespace cuda_pathfinder::core
