#include "cli/options.hpp"

#include <array>

namespace cuda_pathfinder::core {
namespace {

using OptionValue = const std::string&;

constexpr const char* list_of_commands =
    "Commands: find, doctor, check, list, toolkit, run, cache, lock. See `cuda-pathfinder --help`.";

/// `--root` takes `<component>=<directory>`. A list may have more of those, or more directories for one component.
void store_roots(CommandLine& line, OptionValue value) {
  std::string component;
  for (std::string item : split(value, ";")) {
    const std::size_t equals = item.find('=');
    if (equals != std::string::npos && !contains(item.substr(0, equals), "/")) {
      component = item.substr(0, equals);
      item.erase(0, equals + 1);
    } else if (component.empty()) {
      throw UsageError("--root takes <component>=<directory>, not \"" + value + "\".");
    }
    line.inputs.component_roots.push_back({component, item});
  }
}

void store_gcc(CommandLine& line, OptionValue value) {
  line.gcc_to_lock = Version::parse(value).major_number();
  if (line.gcc_to_lock <= 0 || std::to_string(line.gcc_to_lock) != value) {
    throw UsageError("--gcc takes a major such as 13, not \"" + value + "\".");
  }
}

void store_time_limit(CommandLine& line, OptionValue value) {
  const Version number = Version::parse(value);
  if (number.size() != 1 || number.text() != value || number.major_number() == 0) {
    throw UsageError("--timeout takes a positive number of whole seconds, not \"" + value + "\".");
  }
  line.child_time_limit = std::chrono::seconds(number.major_number());
}

std::vector<Option> make_options() {
  using Group = OptionGroup;
  return {
      {"format", "FORMAT", Group::formats, "The output format; the default is text.",
       [](CommandLine& line, OptionValue value) { line.format = value; }},
      {"optional", "NAMES", Group::search, "Components that may be absent, like OPTIONAL_COMPONENTS.",
       [](CommandLine& line, OptionValue value) { add_all_unique(line.inputs.optional, split(value, ";,")); }},
      {"load", nullptr, Group::find_only, "Load each library in a child process, and report the version that it gives.",
       [](CommandLine& line, OptionValue) { line.load = true; }},
      {"gpu", "ARCHITECTURES", Group::check_only, "The GPUs on which the kernels must run, such as 90 or 8.6,12.0.",
       [](CommandLine& line, OptionValue value) { line.stated_machine.add_gpus(value); }},
      {"driver", "VERSION", Group::check_only, "The driver under which they must run, such as 580.65.06.",
       [](CommandLine& line, OptionValue value) { line.stated_machine.set_driver(value); }},
      {"update", nullptr, Group::lock_only, "Move the lock file to the newest release that is allowed.",
       [](CommandLine& line, OptionValue) { line.updates_lock_file = true; }},
      {"gcc", "MAJOR", Group::lock_only,
       "Also add this GCC from conda-forge, for machines whose own is too new for nvcc.", store_gcc},
      {"require-cuda", "RANGE", Group::machine,
       "Accept only these releases, such as 12, 12.8 or 12.4...<13 (CudaPathfinder_REQUIRE_CUDA).",
       [](CommandLine& line, OptionValue value) { line.inputs.require_cuda = value; }},
      {"sources", "LABELS", Group::installs, "Search only these sources, in this order (CudaPathfinder_SOURCES).",
       [](CommandLine& line, OptionValue value) { append(line.inputs.sources, split(value, ";,")); }},
      {"root", "NAME=DIR", Group::installs, "The only place to look for one component (CudaPathfinder_<name>_ROOT).",
       store_roots},
      {"toolkit-root", "DIRS", Group::installs,
       "The only place to look for the toolkit's components (CUDAToolkit_ROOT).",
       [](CommandLine& line, OptionValue value) { append(line.inputs.toolkit_roots, split(value, ";")); }},
      {"cuda-compiler", "PATH", Group::installs, "The nvcc whose toolkit to search first (CMAKE_CUDA_COMPILER).",
       [](CommandLine& line, OptionValue value) { line.inputs.cuda_compiler = value; }},
      {"python", "PATH", Group::machine, "The Python whose wheels to search (Python_EXECUTABLE).",
       [](CommandLine& line, OptionValue value) { line.inputs.python = value; }},
      {"prefix-path", "DIRS", Group::installs, "More installs to search (CMAKE_PREFIX_PATH).",
       [](CommandLine& line, OptionValue value) { append(line.inputs.prefix_path, split(value, ";")); }},
      {"rpath", "PIN|NONE", Group::installs, "Whether to pin the files with a run path (CudaPathfinder_RPATH).",
       [](CommandLine& line, OptionValue value) { line.inputs.rpath = value; }},
      {"allow-mismatch", nullptr, Group::search,
       "Warn about files of different minors, and go on (CudaPathfinder_ALLOW_MISMATCH).",
       [](CommandLine& line, OptionValue) { line.inputs.allow_mismatch = true; }},
      {"fetch", nullptr, Group::installs,
       "Fetch what is missing as NVIDIA's wheels, into our cache (CudaPathfinder_FETCH).",
       [](CommandLine& line, OptionValue) { line.inputs.fetch = true; },
       [](CommandLine& line) { line.inputs.fetch = false; }},
      {"fetch-also", "NAMES", Group::search,
       "For `run` and `toolkit`, more components to fetch, or `all` (CudaPathfinder_FETCH_ALSO).",
       [](CommandLine& line, OptionValue value) { add_all_unique(line.inputs.fetch_components, split(value, ";,")); }},
      {"lock-file", "FILE", Group::search,
       "Fetch exactly its wheels; if it is missing, write it (CudaPathfinder_LOCK_FILE).",
       [](CommandLine& line, OptionValue value) { line.inputs.lock_file = value; }},
      {"locked", nullptr, Group::search,
       "The lock file must exist and cover the request, and is never written (CudaPathfinder_LOCKED).",
       [](CommandLine& line, OptionValue) { line.inputs.locked = true; },
       [](CommandLine& line) { line.inputs.locked = false; }},
      {"flags", "FLAGS", Group::installs,
       "Your own compiler and linker flags, so that their -I and -rpath are checked.",
       [](CommandLine& line, OptionValue value) { append(line.inputs.flags, shell_words(value)); }},
      {"target", "OS-ARCH", Group::search, "The platform to build for, such as linux-aarch64.",
       [](CommandLine& line, OptionValue value) { line.inputs.target = value; }},
      {"cross", nullptr, Group::machine, "This is a cross build, even if the target is this machine's platform.",
       [](CommandLine& line, OptionValue) { line.inputs.cross = true; }},
      {"sysroot", "DIR", Group::machine, "The root directory of the target system (CMAKE_SYSROOT).",
       [](CommandLine& line, OptionValue value) { line.inputs.sysroot = value; }},
      {"find-root", "DIRS", Group::installs, "More roots to search in a cross build (CMAKE_FIND_ROOT_PATH).",
       [](CommandLine& line, OptionValue value) { append(line.inputs.find_roots, split(value, ";")); }},
      {"only-roots", nullptr, Group::installs,
       "In a cross build, search only the roots (CMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY).",
       [](CommandLine& line, OptionValue) { line.inputs.only_roots = true; }},
      {"work-dir", "DIR", Group::cache,
       "Where to write the files that a build needs; the default is ~/.cache/cuda-pathfinder.",
       [](CommandLine& line, OptionValue value) { line.inputs.work_directory = value; }},
      {"timeout", "SECONDS", Group::machine, "The time limit for each child process; the default is 10.",
       store_time_limit},

      // cuda_pathfinder_verify passes this to `check` in a build directory that CudaPathfinder 0.1 generated.
      {"choice", "FILE", Group::hidden, "",
       [](CommandLine& line, OptionValue value) { line.inputs.selection_file = value; }},
  };
}

const Option& option_named(const std::string& argument) {
  for (const Option& option : all_options()) {
    if (argument == std::string("--") + option.name) {
      return option;
    }
  }
  throw UsageError("Unknown option " + argument + ". See `cuda-pathfinder --help`.");
}

/// Reads the option at `index`. Returns the index of the last argument that it used.
std::size_t read_option(const Strings& arguments, std::size_t index, CommandLine& line) {
  const std::size_t equals = arguments[index].find('=');
  const std::string name = arguments[index].substr(0, equals);
  const Option& option = option_named(name);
  const bool is_switch = option.value_name == nullptr;
  std::string value = "ON";
  if (equals != std::string::npos) {
    value = arguments[index].substr(equals + 1);
  } else if (!is_switch) {
    if (++index == arguments.size()) {
      throw UsageError(name + " needs a value: " + name + " " + option.value_name);
    }
    value = arguments[index];
  }
  // A script may pass on a variable without checking that it is set.
  const bool is_unset = is_switch ? !is_switched_on(name, value) : value.empty() || ends_with(value, "-NOTFOUND");
  if (!is_unset) {
    option.store(line, value);
  } else if (option.store_off != nullptr && !value.empty()) {
    option.store_off(line);
  }
  return index;
}

struct CommandRow {
  const char* name;
  const char* formats = "text";
};

/// In the order of Command.
constexpr std::array<CommandRow, 8> commands{{{"find", "text json cmake pkg-config"},
                                              {"doctor", "text json"},
                                              {"check", "text json"},
                                              {"list", "text json markdown"},
                                              {"toolkit"},
                                              {"run"},
                                              {"cache", "text json"},
                                              {"lock"}}};

Command command_named(const std::string& name) {
  for (std::size_t index = 0; index < commands.size(); ++index) {
    if (name == commands.at(index).name) {
      return static_cast<Command>(index);
    }
  }
  throw UsageError("Unknown command \"" + name + "\".\n" + list_of_commands);
}

} // namespace

const std::vector<Option>& all_options() {
  static const std::vector<Option> options = make_options();
  return options;
}

std::string command_name(Command command) { return commands.at(static_cast<std::size_t>(command)).name; }

Strings format_names(Command command) { return words(commands.at(static_cast<std::size_t>(command)).formats); }

CommandLine parse_command_line(const Strings& arguments) {
  CommandLine line;
  for (std::size_t index = 0; index < arguments.size(); ++index) {
    const std::string& argument = arguments[index];
    if (argument == "--" && line.command == Command::run) {
      line.program.assign(arguments.begin() + static_cast<std::ptrdiff_t>(index) + 1, arguments.end());
      break;
    }
    if (argument == "--help" || argument == "-h" || (!line.command && argument == "help")) {
      line.wants_help = true;
    } else if (argument == "--version" || (!line.command && argument == "version")) {
      line.wants_version = true;
    } else if (argument == "--cmake-dir") {
      line.wants_cmake_directory = true;
    } else if (starts_with(argument, "-")) {
      index = read_option(arguments, index, line);
    } else if (argument.empty()) {
      continue;
    } else if (line.command) {
      add_unique(line.operands, argument);
    } else {
      line.command = command_named(argument);
    }
  }
  if (!line.command && !line.wants_help && !line.wants_version && !line.wants_cmake_directory) {
    throw UsageError(std::string("No command was given.\n") + list_of_commands);
  }
  if (line.command && !line.wants_help && !has(format_names(*line.command), line.format)) {
    throw UsageError("`" + command_name(*line.command) + "` has no format \"" + line.format +
                     "\". Formats: " + join(format_names(*line.command), ", ") + ".");
  }
  return line;
}

Request search_request(const CommandLine& line, const Machine& machine) {
  SearchInputs inputs = line.inputs;
  inputs.required = line.operands;
  inputs.named_compiler = machine.variable("CUDACXX");
  if (!inputs.fetch) {
    inputs.fetch = is_switched_on("CudaPathfinder_FETCH", machine.variable("CudaPathfinder_FETCH"));
  }
  if (!inputs.locked) {
    inputs.locked = is_switched_on("CudaPathfinder_LOCKED", machine.variable("CudaPathfinder_LOCKED"));
  }
  if (inputs.lock_file.empty()) {
    inputs.lock_file = machine.variable("CudaPathfinder_LOCK_FILE");
  }
  Request request = request_for(inputs, machine);
  request.fetch.offer = request.fetch.is_on ? FetchOffer::none : FetchOffer::command_line_flag;
  if (request.rpath == RpathMode::build) {
    throw UsageError("--rpath=BUILD needs CMake, which removes the run path when it installs. Write PIN or NONE.");
  }
  return request;
}

} // namespace cuda_pathfinder::core
