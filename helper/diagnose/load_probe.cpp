#include "diagnose/load_probe.hpp"

#include "platform/process.hpp"

#include <cstdio>

namespace cuda_pathfinder::core {
namespace {

// The child prints lines of the form "<marker><keyword> <text>", and the last one counts. The marker tells them from
// whatever the library prints. The keyword is `version`, `error`, or `calling` for a function that has not returned
// yet.
constexpr std::string_view probe_marker = "cuda-pathfinder-probe: ";

void tell_parent(const std::string& report) {
  static_cast<void>(std::fputs(("\n" + std::string(probe_marker) + report + "\n").c_str(), stdout));
  static_cast<void>(std::fflush(stdout));
}

LoadProbe read_child_report(const ChildResult& child) {
  const std::string ended = "it " + (child.failure ? child.failure->what : "exited");
  LoadProbe probe{"", ended + " while loading"};
  for (const std::string& line : lines(child.output)) {
    if (starts_with(line, probe_marker)) {
      const std::string report = line.substr(probe_marker.size());
      const std::string text = report.substr(report.find(' ') + 1);
      if (starts_with(report, "version ")) {
        probe = {text, ""};
      } else {
        probe = {"", starts_with(report, "calling ") ? ended + " while calling " + text : text};
      }
    }
  }
  return probe;
}

/// Returns the report for the parent.
std::string call_version_function(void* function, VersionCall call) {
  int first = 0;
  int second = 0;
  int third = 0;
  int status = 0;
  std::string version;
  if (call == VersionCall::returns_number) {
    version = std::to_string(reinterpret_cast<std::size_t (*)()>(function)());
  } else if (call == VersionCall::writes_number) {
    status = reinterpret_cast<int (*)(int*)>(function)(&first);
    version = std::to_string(first);
  } else if (call == VersionCall::writes_major_minor) {
    status = reinterpret_cast<int (*)(int*, int*)>(function)(&first, &second);
    version = Version{first, second}.text();
  } else {
    // The properties 0, 1 and 2 are the major, minor and patch numbers.
    const auto get_property = reinterpret_cast<int (*)(int, int*)>(function);
    status = get_property(0, &first) + get_property(1, &second) + get_property(2, &third);
    version = Version{first, second, third}.text();
  }
  return status == 0 ? "version " + version : "error its version call returned " + std::to_string(status);
}

/// Dependencies come before their users, and companions before the library that opens them.
Strings files_in_load_order(const DependencyClosure& closure) {
  Strings files;
  for (auto library = closure.files.rbegin(); library != closure.files.rend(); ++library) {
    for (const Companion& companion : closure.companions) {
      if (companion.owner == *library) {
        add_unique(files, companion.file);
      }
    }
    files.push_back((*library)->file);
  }
  return files;
}

LoadProbe probe_library(const ResolvedComponent& resolved, const Machine& machine, const std::string& helper) {
  if (machine.cross) {
    return {"", "a cross build runs none of the target's code"};
  }
  if (resolved.leading_file->is_stub) {
    return {"", "it is a stub"};
  }
  Strings command{helper, std::string(load_probe_command), std::string(resolved.leading_file->component->name)};
  append(command, files_in_load_order(resolved.closure));
  return read_child_report(machine.run(command, machine.variables));
}

} // namespace

bool run_load_probe(const Strings& arguments) {
  if (arguments.size() < 2 || find_component(arguments[0]) == nullptr) {
    return false;
  }
  void* library = nullptr;
  for (auto file = arguments.begin() + 1; file != arguments.end(); ++file) {
    std::string error;
    library = open_library(*file, false, error);
    if (library == nullptr) {
      tell_parent("error " + error);
      return true;
    }
  }
  const VersionFunction& version_function = component_named(arguments[0]).version_function;
  const std::string name(version_function.name);
  void* function = name.empty() ? nullptr : find_symbol(library, name);
  if (function == nullptr) {
    tell_parent("version (it has no version call)");
    return true;
  }
  // This report stands if the call never returns.
  tell_parent("calling " + name);
  tell_parent(call_version_function(function, version_function.call));
  return true;
}

LoadProbes probe_libraries(const Resolution& resolution, const Machine& machine, const std::string& helper) {
  LoadProbes probes;
  for (const ResolvedComponent& resolved : resolution.components) {
    const bool links_shared_library =
        resolved.found() && !resolved.closure.files.empty() && resolved.leading_file->file_kind == FileKind::library;
    if (links_shared_library && !resolved.is_dependency) {
      probes.emplace(resolved.name(), probe_library(resolved, machine, helper));
    }
  }
  return probes;
}

} // namespace cuda_pathfinder::core
