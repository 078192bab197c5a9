#include "run/wrappers.hpp"

#include "base/files.hpp"
#include "base/usage_error.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr const char* settings_label = "# settings: ";
constexpr const char* program_label = "# program: ";

} // namespace

Strings linker_names() { return {"ld", "ld.bfd", "ld.gold", "ld.lld", "ld.mold"}; }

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
  if (parts.back() == "as") {
    return ToolKind::assembler;
  }
  if (has(linker_names(), parts.back())) {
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
      const ToolKind kind = kind_of_tool(name, machine.target);
      if (kind != ToolKind::other && kind != ToolKind::assembler && is_file(path) && is_executable(path) &&
          printable(path) == path) {
        tools.emplace(name, path);
      }
    }
    visited.push_back(real);
  }
  return tools;
}

std::string Wrapper::script(const std::string& helper) const {
  // Starting a shell would cost a third more. The kernel takes only a short and plain path for an interpreter, though.
  constexpr std::size_t longest_interpreter = 100;
  const std::string call = shell_quote(helper) + " " + std::string(wrap_command_name);
  const bool is_plain = shell_quote(helper) == helper && helper.size() < longest_interpreter;
  return "#!" + (is_plain ? call : "/bin/sh") + "\n" + settings_label + settings_file + "\n" + program_label + program +
         "\n# Written by CudaPathfinder for " + digest(file_stamp(program)) + ".\nexec " + call + " \"$0\" \"$@\"\n";
}

Wrapper Wrapper::read(const std::string& script_file) {
  const Strings text = lines(read_start(script_file, 1U << 14U));
  if (text.size() < 3 || !starts_with(text[1], settings_label) || !starts_with(text[2], program_label)) {
    throw UsageError(script_file + " is no wrapper of this CudaPathfinder.");
  }
  return {text[1].substr(std::string_view(settings_label).size()),
          text[2].substr(std::string_view(program_label).size())};
}

} // namespace cuda_pathfinder::core
