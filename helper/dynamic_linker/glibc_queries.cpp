#include "dynamic_linker/glibc_queries.hpp"

namespace cuda_pathfinder::core {
namespace {

bool may_ask_loader(const Machine& machine) {
  return machine.run && !machine.cross && machine.sysroot.empty() && machine.target == machine.host &&
         !machine.host.windows();
}

/// The caller's variables, less those that would make the loader run code or write files.
Variables loader_variables(const Machine& machine) {
  Variables variables;
  for (const auto& [name, value] : machine.variables) {
    if (!starts_with(name, "LD_") || is_one_of(name, {"LD_LIBRARY_PATH", "LD_PRELOAD", "LD_HWCAP_MASK"})) {
      variables[name] = value;
    }
  }
  return variables;
}

std::string diagnostic(std::string_view diagnostics, const std::string& key) {
  for (const std::string& line : lines(diagnostics)) {
    if (const Strings parts = split(line, "\""); parts.size() == 2 && parts[0] == key + "=") {
      return parts[1];
    }
  }
  return {};
}

} // namespace

std::string dynamic_linker_path(const Platform& platform) {
  switch (platform.arch) {
  case Arch::aarch64:
    return "/lib/ld-linux-aarch64.so.1";
  case Arch::ppc64le:
    return "/lib64/ld64.so.2";
  default:
    return "/lib64/ld-linux-x86-64.so.2";
  }
}

GlibcFacts parse_glibc_facts(std::string_view help, std::string_view diagnostics) {
  constexpr std::size_t most_legacy_names = 6;
  GlibcFacts facts{{}, diagnostic(diagnostics, "dl_dst_lib"), diagnostic(diagnostics, "dl_platform")};
  Strings legacy;
  std::string section;
  for (const std::string& line : lines(help)) {
    if (line[0] != ' ') {
      section = line;
    } else if (!contains(line, "searched)")) {
      continue;
    } else if (const std::string name = words(line).front(); contains(section, "glibc-hwcaps")) {
      facts.subdirectories.push_back("glibc-hwcaps/" + name);
    } else if (starts_with(section, "Legacy") && legacy.size() < most_legacy_names) {
      legacy.insert(name == "tls" ? legacy.begin() : legacy.end(), name);
    }
  }
  // Before glibc 2.37, every combination of the legacy names is a subdirectory, the fullest first.
  for (unsigned chosen = (1U << legacy.size()) - 1; chosen > 0; --chosen) {
    Strings parts;
    for (std::size_t i = 0; i < legacy.size(); ++i) {
      if ((chosen >> (legacy.size() - 1 - i) & 1U) != 0) {
        parts.push_back(legacy[i]);
      }
    }
    add_unique(facts.subdirectories, join(parts, "/"));
  }
  return facts;
}

GlibcFacts ask_glibc_facts(const Machine& machine) {
  if (!may_ask_loader(machine)) {
    return {};
  }
  const std::string loader = dynamic_linker_path(machine.host);
  const Variables variables = loader_variables(machine);
  return parse_glibc_facts(machine.run({loader, "--help"}, variables).output,
                           machine.run({loader, "--list-diagnostics"}, variables).output);
}

GlibcTrace parse_glibc_trace(std::string_view output) {
  GlibcTrace trace;
  for (const std::string& line : lines(output)) {
    const std::size_t arrow = line.find(" => ");
    if (line[0] == '\t' && arrow != std::string::npos) {
      const std::string file = line.substr(arrow + 4);
      trace.emplace(line.substr(1, arrow - 1), file == "not found" ? "" : file.substr(0, file.rfind(" (0x")));
    }
  }
  return trace;
}

GlibcTrace ask_glibc_trace(const Machine& machine, const std::string& binary) {
  if (!may_ask_loader(machine)) {
    return {};
  }
  Variables variables = loader_variables(machine);
  variables["LD_TRACE_LOADED_OBJECTS"] = "1";
  const ChildResult result = machine.run({dynamic_linker_path(machine.host), binary}, variables);
  if (result.failure) {
    return {};
  }
  return parse_glibc_trace(result.output);
}

} // namespace cuda_pathfinder::core
