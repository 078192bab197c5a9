#include "run/calling_compiler.hpp"

#include "base/paths.hpp"
#include "model/compiler_flags.hpp"
#include "run/wrappers.hpp"

#include <fstream>

namespace cuda_pathfinder::core {
namespace {

std::string parent_process(const std::string& process) {
  std::ifstream status("/proc/" + process + "/status");
  for (std::string line; std::getline(status, line);) {
    if (starts_with(line, "PPid:")) {
      return split(line, " \t").back();
    }
  }
  return "0";
}

Strings command_of_process(const std::string& process) {
  Strings command;
  std::ifstream arguments("/proc/" + process + "/cmdline");
  for (std::string word; std::getline(arguments, word, '\0');) {
    command.push_back(word);
  }
  return command;
}

} // namespace

Strings calling_compiler(const Machine& machine) {
  std::string process = parent_process("self");
  // GCC starts its linker through collect2, and Clang that of an offloading build through a wrapper of its own.
  if (const Strings parent = command_of_process(process);
      !parent.empty() && is_one_of(name_of(parent.front()), {"collect2", "clang-linker-wrapper"})) {
    process = parent_process(process);
  }
  Strings command = command_of_process(process);
  if (command.empty()) {
    return {};
  }
  const std::string program = command.front();
  const bool is_clang = has_any(split(name_of(program), "-"),
                                [](const std::string& part) { return is_one_of(part, {"clang", "clang++", "flang"}); });
  if (!is_clang && program != machine.variable("COLLECT_GCC") &&
      kind_of_tool(program, machine.target) != ToolKind::compiler) {
    return {};
  }
  command.front() = contains(program, "/") ? program : machine.program_on_path({program});
  return command;
}

bool is_for_other_platform(const Strings& compiler, const Platform& target) {
  if (compiler.empty()) {
    return false;
  }
  std::string name = name_of(compiler.front());
  for (const Flag& flag : parse_flags(compiler, /*for_windows=*/false)) {
    name = is_one_of(flag.spelling, {"-target", "--target"}) ? flag.value + "-clang" : name;
  }
  return contains(name, "-") && kind_of_tool(name, target) != ToolKind::compiler;
}

std::string linker_named_in(const Strings& words, const std::string& usual) {
  std::string linker = usual;
  for (const std::string_view option : {"-fuse-ld=", "--ld-path="}) {
    for (const std::string& word : words) {
      const std::string value = starts_with(word, option) ? word.substr(option.size()) : "";
      if (!value.empty()) {
        linker = option == "--ld-path=" || contains(value, "/") || value == "ld" ? value : "ld." + value;
      }
    }
  }
  return linker;
}

std::string tool_of(Strings compiler, const std::string& tool, const Machine& machine) {
  if (compiler.empty() || contains(tool, "/")) {
    return tool;
  }
  compiler.push_back("-print-prog-name=" + tool);
  const ChildResult result = machine.run(compiler, machine.variables);
  const std::string answer(trim(result.output));
  return result.failure || answer.empty() ? tool : answer;
}

} // namespace cuda_pathfinder::core
