#include "cli/options.hpp"

#include "base/files.hpp"
#include "cli/build_flags.hpp"
#include "report/terms.hpp"

namespace cuda_pathfinder::core {
namespace {

using Value = const std::string&;

struct Option {
  const char* name;
  const char* value; ///< null for a switch, which also takes `=ON` or `=OFF`
  const char* help;  ///< null for those that only the CMake package passes
  void (*apply)(Invocation& call, Value value);
};

std::string path_from(const Invocation& call, Value value) {
  const bool relative = !is_absolute(replace_all(value, "\\", "/")) && !call.base_directory.empty();
  return call.machine.absolute(relative ? under(call.base_directory, value) : value);
}

Strings paths_from(const Invocation& call, Value value) {
  Strings paths;
  for (const std::string& each : split(value, ";")) {
    paths.push_back(path_from(call, each));
  }
  return paths;
}

RequestedComponent wanted_from(const std::string& name) {
  std::optional<RequestedComponent> wanted = RequestedComponent::parse(name);
  if (!wanted) {
    throw UsageError(unknown_name_message(name) + " `cuda-pathfinder list` names them all.");
  }
  return *wanted;
}

void set_roots(Invocation& call, Value value) {
  const Component* component = nullptr;
  for (const std::string& item : split(value, ";")) { // a root may itself be a list
    const std::size_t equals = item.find('=');
    const bool named = equals != std::string::npos && !contains(item.substr(0, equals), "/");
    if (named) {
      component = wanted_from(item.substr(0, equals)).component;
    } else if (component == nullptr) {
      throw UsageError("--root takes <component>=<directory>, not \"" + value + "\".");
    }
    if (const std::string directory = named ? item.substr(equals + 1) : item; !directory.empty()) {
      call.request.hints.component_roots[component].push_back(path_from(call, directory));
    }
  }
}

void set_sources(Invocation& call, Value value) {
  const Strings known = labels_of(default_search_order());
  for (const std::string& given : split(value, ";,")) {
    const auto label =
        std::find_if(known.begin(), known.end(), [&](Value each) { return equal_ignoring_case(each, trim(given)); });
    if (label == known.end()) {
      throw UsageError("CudaPathfinder_SOURCES (--sources) has the unknown label \"" + given +
                       "\". Labels: " + join(known, ", ") + ".");
    }
    add_unique(call.request.hints.sources, *Source::from_label(*label));
  }
}

void set_range(Invocation& call, Value value) {
  const std::optional<ReleaseRange> range = ReleaseRange::parse(value);
  if (!range) {
    throw UsageError("CudaPathfinder_REQUIRE_CUDA (--require-cuda) is \"" + value +
                     "\". Write 12, 12.8 or a range such as 12.4...<13.");
  }
  call.request.require_cuda = *range;
}

void set_pinning(Invocation& call, Value value) {
  if (!is_one_of(lower(value), {"pin", "none"})) {
    throw UsageError("CudaPathfinder_RPATH (--rpath) is \"" + value + "\". Write PIN or NONE.");
  }
  call.request.pin = lower(value) == "pin";
}

void set_target(Invocation& call, Value value) {
  const std::optional<Platform> target = Platform::parse(value);
  if (!target) {
    throw UsageError("NVIDIA ships no CUDA for \"" + value +
                     "\". Targets: linux-x86_64, linux-aarch64, linux-ppc64le, windows-x86_64, windows-aarch64.");
  }
  call.machine.target = *target;
  call.machine.cross = call.machine.cross || *target != call.machine.host;
}

void set_python(Invocation& call, Value value) {
  const bool bare = value.find_first_of("/\\") == std::string::npos;
  std::string& python = call.request.hints.python =
      bare ? call.machine.program_on_path({value}) : path_from(call, value);
  if (!is_file(python)) {
    throw UsageError("Python_EXECUTABLE (--python) is \"" + value + "\", which does not exist.");
  }
}

void set_time_limit(Invocation& call, Value value) {
  const Version number = Version::parse(value);
  if (number.size() != 1 || number.text() != value || number.major_number() == 0) {
    throw UsageError("--timeout takes whole seconds, not \"" + value + "\".");
  }
  call.time_limit = std::chrono::seconds(number.major_number());
}

void add_flags(Invocation& call, const Strings& flags) {
  add_all_unique(call.request.build.includes, paths_from(call, join(includes_in_flags(flags), ";")));
  for (const std::string& directory : run_path_in_flags(flags)) {
    if (is_absolute(directory)) {
      add_unique(call.request.build.run_path, call.machine.cross ? call.machine.sysroot + directory : directory);
    }
  }
}

// CMake leaves a directory that the compiler searches anyway off the command line.
void add_include_directories(Invocation& call, Value value) {
  for (const std::string& directory : paths_from(call, value)) {
    const Strings& implicit = call.request.build.implicit_includes;
    if (std::none_of(implicit.begin(), implicit.end(), [&](Value other) { return same_file(other, directory); })) {
      add_unique(call.request.build.includes, directory);
    }
  }
}

// conda's compilers add their prefix to every run path.
void set_compiler(Invocation& call, Value value) {
  if (const std::string prefix = parent_of(parent_of(value)); is_directory(under(prefix, "conda-meta"))) {
    add_unique(call.request.build.run_path, under(prefix, "lib"));
  }
}

const std::vector<Option>& options() {
  // clang-format off
  static const std::vector<Option> table = {
    {"format", "FORMAT", "text or json; for find also cmake or pkg-config; for list also markdown",
     [](Invocation& call, Value value) { call.format = value; }},
    {"optional", "NAMES", "components that may be absent (OPTIONAL_COMPONENTS)",
     [](Invocation& call, Value value) { add_all_unique(call.optional, split(value, ";,")); }},
    {"load", nullptr, "load each library in a child process and report its own version",
     [](Invocation& call, Value) { call.load = true; }},
    {"require-cuda", "RANGE", "12, 12.8 or 12.4...<13 (CudaPathfinder_REQUIRE_CUDA)", set_range},
    {"sources", "LABELS", "search only these, in this order (CudaPathfinder_SOURCES)", set_sources},
    {"root", "NAME=DIR", "the only place for one component (CudaPathfinder_<c>_ROOT)", set_roots},
    {"toolkit-root", "DIRS", "the only place for toolkit components (CUDAToolkit_ROOT)",
     [](Invocation& call, Value value) { add_all_unique(call.request.hints.toolkit_roots, paths_from(call, value)); }},
    {"cuda-compiler", "PATH", "nvcc or its toolkit (CMAKE_CUDA_COMPILER)",
     [](Invocation& call, Value value) { call.request.hints.cuda_compiler = path_from(call, value); }},
    {"python", "PATH", "the Python whose wheels to search (Python_EXECUTABLE)", set_python},
    {"prefix-path", "DIRS", "more prefixes (CMAKE_PREFIX_PATH)",
     [](Invocation& call, Value value) { add_all_unique(call.request.hints.prefix_path, paths_from(call, value)); }},
    {"rpath", "PIN|NONE", "whether to pin the files with a run path (CudaPathfinder_RPATH)", set_pinning},
    {"allow-mismatch", nullptr, "warn of mismatched releases and go on (CudaPathfinder_ALLOW_MISMATCH)",
     [](Invocation& call, Value) { call.request.allow_mismatch = true; }},
    {"flags", "FLAGS", "the build's own compiler and linker flags, so that their -I and -rpath are allowed for",
     [](Invocation& call, Value value) { add_flags(call, shell_words(value)); }},
    {"target", "OS-ARCH", "the platform to build for, such as linux-aarch64", set_target},
    {"cross", nullptr, "a cross build, though the platform is this one",
     [](Invocation& call, Value) { call.machine.cross = true; }},
    {"sysroot", "DIR", "the target's / (CMAKE_SYSROOT)",
     [](Invocation& call, Value value) { call.machine.sysroot = value == "/" ? "" : real_path(path_from(call, value)); }},
    {"find-root", "DIRS", "more roots of a cross build (CMAKE_FIND_ROOT_PATH)",
     [](Invocation& call, Value value) { add_all_unique(call.machine.find_roots, paths_from(call, value)); }},
    {"only-roots", nullptr, "a cross build searches nothing else (CMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY)",
     [](Invocation& call, Value) { call.machine.only_roots = true; }},
    {"work-dir", "DIR", "where to write files that a link needs (default: ~/.cache/cuda-pathfinder)",
     [](Invocation& call, Value value) { call.request.work_directory = path_from(call, value); }},
    {"timeout", "SECONDS", "the limit for each child process (default: 10)", set_time_limit},

    {"base-dir", "DIR", nullptr, [](Invocation& call, Value value) { call.base_directory = value; }},
    {"compiler", "PATH", nullptr, set_compiler},
    {"options", "LIST", nullptr, [](Invocation& call, Value value) { add_flags(call, shell_words(replace_all(value, "SHELL:", ""))); }},
    {"earlier-includes", "DIRS", nullptr, add_include_directories},
    {"implicit-includes", "DIRS", nullptr,
     [](Invocation& call, Value value) { add_all_unique(call.request.build.implicit_includes, paths_from(call, value)); }},
    {"last-venv", "DIR", nullptr, [](Invocation& call, Value value) { call.request.hints.environments.venv = value; }},
    {"last-conda", "DIR", nullptr, [](Invocation& call, Value value) { call.request.hints.environments.conda = value; }},
    {"recheck", nullptr, nullptr, [](Invocation& call, Value) { call.recheck = true; }},
    {"one-install", nullptr, nullptr, [](Invocation& call, Value) { call.request.one_install = true; }},
    {"choice", "FILE", nullptr, [](Invocation& call, Value value) {
       if (!is_file(value)) {
         throw UsageError(value + " is gone; configure the build again.");
       }
       call.request.earlier = Selection::parse(read_start(value, Selection::size_limit)).value_or(Selection());
     }},
  };
  // clang-format on
  return table;
}

bool is_cmake_false(const std::string& value) {
  return is_one_of(lower(value), {"0", "off", "no", "false", "n", "ignore", "notfound"}) ||
         ends_with(value, "-NOTFOUND");
}

void add_components(Invocation& call) {
  for (const std::string& name : call.command == "find" || call.command == "doctor" ? call.operands : Strings()) {
    call.request.components.push_back(wanted_from(name));
  }
  for (const std::string& name : call.recheck ? call.request.earlier.requested : Strings()) {
    call.request.components.push_back(wanted_from(name));
    call.request.components.back().spellings.clear();
  }
  if (call.command == "find" && call.operands.empty() && call.optional.empty() && !call.recheck) {
    call.optional = words("cupti nvrtc profiler");
  }
  for (const std::string& name : call.optional) {
    call.request.components.push_back(wanted_from(name));
    call.request.components.back().required = false;
  }
}

} // namespace

Invocation parse_arguments(const Strings& arguments, Machine machine) {
  Invocation call;
  call.machine = std::move(machine);
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string& argument = arguments[index];
    if (argument == "--help" || argument == "-h" || argument == "--version") {
      call.command = argument == "--version" ? "version" : "help";
      return call;
    }
    if (!starts_with(argument, "-")) {
      add_all_unique(call.operands, call.command.empty() || argument.empty() ? Strings() : Strings{argument});
      call.command = call.command.empty() ? argument : call.command;
      continue;
    }
    const std::size_t equals = argument.find('=');
    const std::string name = argument.substr(0, equals);
    const auto option = std::find_if(options().begin(), options().end(), [&](const Option& each) {
      return name.substr(1) == std::string("-") + each.name;
    });
    if (option == options().end()) {
      throw UsageError("Unknown option " + name + ". See `cuda-pathfinder --help`.");
    }
    if (option->value != nullptr && equals == std::string::npos && index + 1 == arguments.size()) {
      throw UsageError(name + " needs a value: " + name + " " + option->value);
    }
    std::string value = "ON";
    if (equals != std::string::npos || option->value != nullptr) {
      value = equals != std::string::npos ? argument.substr(equals + 1) : arguments[++index];
    }
    // CMake passes every input, set or not.
    if (!value.empty() && !ends_with(value, "-NOTFOUND") && (option->value != nullptr || !is_cmake_false(value))) {
      option->apply(call, value);
    }
  }
  add_components(call);
  // The targets of earlier calls are made again, perhaps from a scope without their inputs.
  Request& request = call.request;
  request.allow_mismatch = request.allow_mismatch || request.earlier.allows_mismatch;
  request.pin = call.recheck ? request.earlier.pinned : request.pin;
  request.require_cuda = call.recheck ? ReleaseRange() : request.require_cuda;
  add_all_unique(request.build.run_path, request.earlier.earlier_run_path);
  add_all_unique(call.request.build.includes, call.machine.path_list("CPATH"));
  return call;
}

std::string help_text() {
  std::string text = R"(Finds NVIDIA's libraries, with the headers that match them, in wheels, conda and toolkits.

Usage:
  cuda-pathfinder find [<component>...]    search; with no component, cupti, nvrtc and profiler as optional
  cuda-pathfinder doctor [<component>...]  every install, what wins, and each conflict with its remedy
  cuda-pathfinder check <binary>           what a built program or library would load
  cuda-pathfinder list                     the components
  cuda-pathfinder --help | --version

Options (lists are parted by ";"):
)";
  for (const Option& option : options()) {
    if (option.help != nullptr) {
      std::string usage = std::string("  --") + option.name + " " + (option.value != nullptr ? option.value : "");
      usage.resize(26, ' ');
      text += usage + option.help + "\n";
    }
  }
  return text + "\nExit status: 0 fine, 1 not found or incoherent, 2 wrong usage.\n"
                "CUDA_PATHFINDER_LOG_LEVEL=DEBUG shows every candidate and why it lost.\n";
}

} // namespace cuda_pathfinder::core
