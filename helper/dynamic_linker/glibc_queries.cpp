#include "dynamic_linker/glibc_queries.hpp"

namespace cuda_pathfinder::core {
namespace {

bool may_ask_glibc(const Machine& machine) {
  return machine.run && !machine.cross && machine.sysroot.empty() && machine.target == machine.host &&
         !machine.host.windows();
}

/// The user's environment, without the variables that would make the dynamic linker run code or write files.
Variables variables_for_glibc(const Machine& machine) {
  Variables variables;
  for (const auto& [name, value] : machine.variables) {
    if (!starts_with(name, "LD_") || is_one_of(name, {"LD_LIBRARY_PATH", "LD_PRELOAD", "LD_HWCAP_MASK"})) {
      variables[name] = value;
    }
  }
  return variables;
}

/// The value in a line of the form `key="value"`.
std::string diagnostic_value(std::string_view diagnostics, const std::string& key) {
  for (const std::string& line : lines(diagnostics)) {
    if (const Strings parts = split(line, "\""); parts.size() == 2 && parts[0] == key + "=") {
      return parts[1];
    }
  }
  return {};
}

/// Before glibc 2.37, every combination of the legacy names is a subdirectory, such as `tls/haswell`. They are searched
/// in the order of counting down in binary, with one bit for each name.
Strings legacy_subdirectories(const Strings& names) {
  Strings subdirectories;
  for (unsigned combination = (1U << names.size()) - 1; combination > 0; --combination) {
    Strings parts;
    for (std::size_t index = 0; index < names.size(); ++index) {
      const unsigned bit = 1U << (names.size() - 1 - index);
      if ((combination & bit) != 0) {
        parts.push_back(names[index]);
      }
    }
    subdirectories.push_back(join(parts, "/"));
  }
  return subdirectories;
}

} // namespace

GlibcFacts parse_glibc_facts(std::string_view help, std::string_view diagnostics) {
  constexpr std::size_t most_legacy_names = 6;
  GlibcFacts facts;
  facts.lib = diagnostic_value(diagnostics, "dl_dst_lib");
  facts.platform = diagnostic_value(diagnostics, "dl_platform");

  // The help has headings, each followed by indented lines such as "  x86-64-v2 (supported, searched)".
  std::string heading;
  Strings legacy_names;
  for (const std::string& line : lines(help)) {
    if (!starts_with(line, " ")) {
      heading = line;
      continue;
    }
    if (!contains(line, "searched)")) {
      continue;
    }
    const std::string name = words(line).front();
    if (contains(heading, "glibc-hwcaps")) {
      facts.subdirectories.push_back("glibc-hwcaps/" + name);
    } else if (starts_with(heading, "Legacy") && legacy_names.size() < most_legacy_names) {
      // `tls` comes first in a path, wherever it is listed.
      legacy_names.insert(name == "tls" ? legacy_names.begin() : legacy_names.end(), name);
    }
  }
  add_all_unique(facts.subdirectories, legacy_subdirectories(legacy_names));
  return facts;
}

GlibcFacts ask_glibc_facts(const Machine& machine) {
  if (!may_ask_glibc(machine)) {
    return {};
  }
  const std::string dynamic_linker(processor_of(machine.host.arch).dynamic_linker);
  const Variables variables = variables_for_glibc(machine);
  return parse_glibc_facts(machine.run({dynamic_linker, "--help"}, variables).output,
                           machine.run({dynamic_linker, "--list-diagnostics"}, variables).output);
}

GlibcTrace parse_glibc_trace(std::string_view output) {
  GlibcTrace trace;
  for (const std::string& line : lines(output)) { // "<tab><name> => <path> (0x<address>)"
    const std::size_t arrow = line.find(" => ");
    if (line[0] == '\t' && arrow != std::string::npos) {
      const std::string file = line.substr(arrow + 4);
      trace.emplace(line.substr(1, arrow - 1), file == "not found" ? "" : file.substr(0, file.rfind(" (0x")));
    }
  }
  return trace;
}

GlibcTrace ask_glibc_trace(const Machine& machine, const std::string& binary) {
  if (!may_ask_glibc(machine)) {
    return {};
  }
  Variables variables = variables_for_glibc(machine);
  variables["LD_TRACE_LOADED_OBJECTS"] = "1";
  const std::string dynamic_linker(processor_of(machine.host.arch).dynamic_linker);
  const ChildResult result = machine.run({dynamic_linker, binary}, variables);
  return result.failure ? GlibcTrace() : parse_glibc_trace(result.output);
}

} // namespace cuda_pathfinder::core
