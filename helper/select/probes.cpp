#include "select/probes.hpp"

#include "catalog/cuda_releases.hpp"
#include "platform/process.hpp"
#include "select/driver_rule.hpp"

namespace cuda_pathfinder::core {
namespace {

/// The lines of a command's output that have one of these starts. `state` is all else that the answer depends on.
/// An empty answer is not kept: a driver that finds no GPU now may find one later.
std::string kept_output(const Inventory& inventory, const Strings& command, const std::string& state,
                        const Strings& starts) {
  constexpr std::size_t size_limit = 1U << 20U;
  const Request& request = inventory.request;
  const std::string file = request.for_cmake && !request.work_directory.empty()
                               ? under(request.work_directory, "probes/" + digest(join(command, "\n")))
                               : "";
  const std::string first_line = digest(file_stamp(command.front()) + state) + "\n";
  if (const std::string kept = read_start(file, size_limit); starts_with(kept, first_line)) {
    return kept.substr(first_line.size());
  }
  std::string& answer = (*request.probe_answers)[first_line + join(command, "\n")];
  if (!answer.empty() || !inventory.machine.run) {
    return answer;
  }
  const ChildResult result = inventory.machine.run(command, inventory.machine.variables);
  const auto is_wanted = [&](const std::string& line) {
    return has_any(starts, [&](const std::string& start) { return starts_with(line, start); });
  };
  answer = result.failure ? "" : join(all_where(lines(result.output), is_wanted), "\n");
  // If it cannot be kept, the next configure asks again.
  static_cast<void>(file.empty() || answer.empty() || write_file(file, first_line + answer));
  return answer;
}

/// The numbers that follow `start` at the beginning of a line.
std::vector<int> numbers_after(std::string_view text, const std::string& start) {
  std::vector<int> numbers;
  for (const std::string& line : lines(text)) {
    if (starts_with(line, start)) {
      add_unique(numbers, Version::parse(line.substr(start.size())).major_number());
    }
  }
  return numbers;
}

std::vector<int> ask_driver(const Inventory& inventory, const Artifact* driver, const std::string& question) {
  if (driver == nullptr || driver->is_stub || driver->defect) {
    return {};
  }
  // The nodes of a cluster may share a build directory.
  const std::string state = file_stamp(driver->file) + join(list_directory("/proc/driver/nvidia/gpus"), " ") +
                            inventory.machine.variable("CUDA_VISIBLE_DEVICES");
  const Strings command{own_module(), std::string(driver_probe_command), driver->file, question};
  const std::string start = "cuda-pathfinder " + question + " ";
  return numbers_after(kept_output(inventory, command, state, {start}), start);
}

} // namespace

std::string run_driver_probe(const Strings& arguments) {
  constexpr int attribute_major = 75;
  constexpr int attribute_minor = 76;
  std::string error;
  void* driver = arguments.size() == 2 ? open_library(arguments.front(), false, error) : nullptr;
  const auto call = [&](const char* name, auto... values) {
    void* function = driver != nullptr ? find_symbol(driver, name) : nullptr;
    return function != nullptr && reinterpret_cast<int (*)(decltype(values)...)>(function)(values...) == 0;
  };
  std::string report;
  if (int version = 0; call("cuDriverGetVersion", &version)) {
    report += "\ncuda-pathfinder version " + std::to_string(version) + "\n";
  }
  if (int count = 0; has(arguments, "gpus") && call("cuInit", 0U) && call("cuDeviceGetCount", &count)) {
    for (int device = 0; device < count; ++device) {
      int major = 0;
      int minor = 0;
      if (call("cuDeviceGetAttribute", &major, attribute_major, device) &&
          call("cuDeviceGetAttribute", &minor, attribute_minor, device)) {
        report += "cuda-pathfinder gpus " + std::to_string(major * 10 + minor) + "\n";
      }
    }
  }
  return report;
}

Driver driver_with_version(const Version& version) {
  return {version, release_of_driver(version), version.major_number() > cuda_releases().front().driver};
}

Driver examine_driver(const Inventory& inventory, const Artifact* driver) {
  Driver result = states_version(driver) ? driver_with_version(driver->version) : Driver();
  if (!result.version.known() || result.may_be_newer) {
    if (const std::vector<int> said = ask_driver(inventory, driver, "version"); !said.empty() && said.front() > 0) {
      result.cuda = {said.front() / 1000, said.front() % 1000 / 10};
      result.may_be_newer = false;
    }
  }
  return result;
}

std::vector<int> gpus_of_driver(const Inventory& inventory, const Artifact* driver) {
  return ask_driver(inventory, driver, "gpus");
}

HostCompiler parse_host_compiler(const std::string& path, std::string_view macros) {
  std::map<std::string, int> values;
  for (const std::string& line : lines(macros)) {
    if (const Strings parts = words(line); parts.size() == 3 && parts[0] == "#define") {
      values[parts[1]] = Version::parse(parts[2]).major_number();
    }
  }
  const auto version = [&](const char* major, const char* minor) {
    return values.count(major) != 0 ? Version{values[major], values[minor]} : Version();
  };
  HostCompiler compiler{path, values.count("__clang__") != 0};
  compiler.version =
      compiler.is_clang ? version("__clang_major__", "__clang_minor__") : version("__GNUC__", "__GNUC_MINOR__");
  compiler.glibc = version("__GLIBC__", "__GLIBC_MINOR__");
  compiler.libstdcxx_major = values["_GLIBCXX_RELEASE"];
  return compiler;
}

HostCompiler examine_host_compiler(const Inventory& inventory, const std::string& path) {
  const Machine& machine = inventory.machine;
  if (!is_file(path) || machine.host.windows()) {
    return {path};
  }
  // This small header brings in the settings of both the C++ library and glibc.
  Strings command{path, "-E", "-dM", "-x", "c++", "-include", "cstddef", "-include", "features.h", "/dev/null"};
  const Strings& flags = inventory.request.compile.flags;
  for (std::size_t index = 0; index < flags.size(); ++index) {
    const bool is_value = index > 0 && is_one_of(flags[index - 1], {"-I", "-isystem"});
    if (is_value || starts_with(flags[index], "-I") || starts_with(flags[index], "-isystem")) {
      command.push_back(replace_all(flags[index], "-isystem=", "-isystem"));
    }
  }
  const std::string state =
      machine.variable("CPATH") + "\n" + machine.variable("CPLUS_INCLUDE_PATH") + file_stamp("/usr/include/features.h");
  const Strings starts{"#define __GNUC_", "#define __clang_", "#define __GLIBC_", "#define _GLIBCXX_RELEASE"};
  return parse_host_compiler(path, kept_output(inventory, command, state, starts));
}

bool is_same_compiler(const std::string& left, const std::string& right) {
  const auto as_cxx = [](const std::string& path) {
    const std::string file = real_path(path);
    return under(parent_of(file), replace_all(name_of(file), "gcc", "g++"));
  };
  return left == right ||
         (is_file(left) && same_file(as_cxx(left), as_cxx(right)) && name_of(as_cxx(left)) != "ccache");
}

std::vector<HostCompiler> possible_host_compilers(const Inventory& inventory) {
  const CompileSettings& settings = inventory.request.compile;
  Strings paths{settings.host_compiler};
  if (settings.host_compiler.empty()) {
    paths = {settings.cxx_compiler};
    if (const std::string gcc = inventory.machine.program_on_path({"gcc"});
        !inventory.machine.cross && !is_same_compiler(gcc, settings.cxx_compiler)) {
      paths.push_back(gcc);
    }
  }
  std::vector<HostCompiler> compilers;
  for (const std::string& path : paths) {
    if (const HostCompiler compiler = examine_host_compiler(inventory, path); compiler.version.known()) {
      compilers.push_back(compiler);
    }
  }
  return compilers;
}

} // namespace cuda_pathfinder::core
