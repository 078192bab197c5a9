#include "cli/load_probe.hpp"

#include "platform/process.hpp"

#include <cstdio>

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view probe_marker = "cuda-pathfinder-probe: ";

void tell_parent(const std::string& text) {
  static_cast<void>(std::fputs(("\n" + std::string(probe_marker) + text + "\n").c_str(), stdout));
  static_cast<void>(std::fflush(stdout));
}

std::string call_version_function(void* function, VersionCall call) {
  int first = 0;
  int second = 0;
  int third = 0;
  int status = 0;
  std::string text;
  if (call == VersionCall::returns_number) {
    text = std::to_string(reinterpret_cast<std::size_t (*)()>(function)());
  } else if (call == VersionCall::writes_number) {
    status = reinterpret_cast<int (*)(int*)>(function)(&first);
    text = std::to_string(first);
  } else if (call == VersionCall::writes_major_minor) {
    status = reinterpret_cast<int (*)(int*, int*)>(function)(&first, &second);
    text = Version{first, second}.text();
  } else {
    const auto property = reinterpret_cast<int (*)(int, int*)>(function);
    status = property(0, &first) + property(1, &second) + property(2, &third);
    text = Version{first, second, third}.text();
  }
  return status == 0 ? "ok " + text : "failed its version call returned " + std::to_string(status);
}

} // namespace

int run_probe(const Strings& arguments) {
  const Component* component = arguments.size() < 2 ? nullptr : find_component(arguments[0]);
  void* library = nullptr;
  for (std::size_t index = 1; component != nullptr && index < arguments.size(); ++index) {
    std::string error;
    library = open_library(arguments[index], false, error);
    if (library == nullptr) {
      tell_parent("failed " + error);
      return 0;
    }
  }
  if (library == nullptr) {
    return 2;
  }
  const std::string name(component->version_function.name);
  void* function = name.empty() ? nullptr : find_symbol(library, name);
  tell_parent("calling " + name);
  tell_parent(function == nullptr ? "ok (it has no version call)"
                                  : call_version_function(function, component->version_function.call));
  return 0;
}

void probe_libraries(Resolution& answer, const Machine& machine, const std::string& helper) {
  for (ResolvedComponent& result : answer.components) {
    if (!result.found() || result.is_dependency || result.closure.files.empty() ||
        result.leading_file->file_kind != FileKind::library) {
      continue;
    }
    if (machine.cross || result.leading_file->is_stub) {
      result.load_failure = machine.cross ? "a cross build runs none of the target's code" : "it is a stub";
      continue;
    }
    Strings command{helper, std::string(probe_command), std::string(result.leading_file->component->name)};
    for (auto artifact = result.closure.files.rbegin(); artifact != result.closure.files.rend(); ++artifact) {
      for (const Companion& companion : result.closure.companions) {
        add_all_unique(command, companion.owner == *artifact ? Strings{companion.file} : Strings());
      }
      command.push_back((*artifact)->file);
    }
    const ChildResult child = machine.run(command, machine.variables);
    std::string last;
    for (const std::string& line : lines(child.output)) {
      last = starts_with(line, probe_marker) ? line.substr(probe_marker.size()) : last;
    }
    if (starts_with(last, "ok ")) {
      result.loaded_version = last.substr(3);
    } else if (starts_with(last, "failed ")) {
      result.load_failure = last.substr(7);
    } else {
      result.load_failure = "it " + (child.failure ? describe_child_failure(*child.failure) : "exited") + " while " +
                            (last.empty() ? "loading" : last);
    }
  }
}

} // namespace cuda_pathfinder::core
