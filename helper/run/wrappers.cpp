#include "run/wrappers.hpp"

#include "base/files.hpp"

namespace cuda_pathfinder::core {

ToolKind kind_of_tool(const std::string& program, const Platform& target) {
  // As in x86_64-linux-gnu-g++-12.
  Strings parts = split(name_of(program), "-");
  if (parts.size() > 1 && is_digit(parts.back().front())) {
    parts.pop_back();
  }
  if (parts.empty() || (parts.size() > 1 && (parts.front() != target.processor() || !has(parts, "linux")))) {
    return ToolKind::other;
  }
  if (is_one_of(parts.back(), {"cc", "c++", "gcc", "g++", "gfortran", "clang", "clang++"})) {
    return ToolKind::compiler;
  }
  if (parts.back() == "cpp") {
    return ToolKind::preprocessor;
  }
  if (is_one_of(parts.back(), {"ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold"})) {
    return ToolKind::linker;
  }
  if (name_of(program) == "sccache") {
    return ToolKind::sccache;
  }
  return name_of(program) == "cmake" ? ToolKind::cmake : ToolKind::other;
}

Variables tools_on_path(const Machine& machine) {
  Variables tools;
  Strings visited;
  for (const std::string& directory : machine.path_list("PATH")) {
    const std::string real = real_path(directory);
    for (const std::string& name : has(visited, real) ? Strings() : list_directory(directory)) {
      const std::string path = under(directory, name);
      if (kind_of_tool(name, machine.target) != ToolKind::other && is_file(path) && is_executable(path)) {
        tools.emplace(name, path);
      }
    }
    visited.push_back(real);
  }
  return tools;
}

std::string wrapper_script(const std::string& helper, const std::string& settings_file, const std::string& program) {
  return "#!/bin/sh\n# Written by CudaPathfinder for " + digest(file_stamp(program)) + ".\nexec " +
         join({shell_quote(helper), std::string(wrap_command_name), shell_quote(settings_file), shell_quote(program)},
              " ") +
         " \"$@\"\n";
}

} // namespace cuda_pathfinder::core
