#include "messages/cmake_syntax.hpp"

namespace cuda_pathfinder::core {

std::string cmake_literal(const std::string& text) {
  // Lengthen the brackets until the closing one does not occur in the text.
  std::string equals_signs;
  while (contains(text + "]", "]" + equals_signs + "]")) {
    equals_signs += '=';
  }
  // CMake drops a newline that directly follows the opening bracket.
  const std::string extra_newline = starts_with(text, "\n") ? "\n" : "";
  return "[" + equals_signs + "[" + extra_newline + text + "]" + equals_signs + "]";
}

std::string cmake_list(const Strings& items) { return join(items, ";"); }

std::string cmake_bool(bool value) { return value ? "TRUE" : "FALSE"; }

std::string cmake_command(const std::string& name, const Strings& arguments) {
  return name + "(" + join(arguments, " ") + ")\n";
}

std::string cmake_include_command(const std::string& file_name) {
  return cmake_command("include", {"\"${CMAKE_CURRENT_FUNCTION_LIST_DIR}/" + file_name + "\""});
}

Strings cmake_arguments(const CMakeSettings& settings) {
  Strings arguments;
  for (const auto& [name, value] : settings) {
    arguments.push_back(name);
    arguments.push_back(cmake_literal(value));
  }
  return arguments;
}

std::string cmake_print_command(const char* mode, const std::string& text) {
  return cmake_command("_cuda_pathfinder_print_once", {mode, cmake_literal(text)});
}

std::string cmake_result_commands(const CMakeSettings& variables) {
  std::string script;
  for (const auto& [name, value] : variables) {
    script += cmake_command("set", {name, cmake_literal(value), "PARENT_SCOPE"});
  }
  return script;
}

std::string cmake_state_commands(const CMakeSettings& settings) {
  std::string script;
  for (const auto& [name, value] : settings) {
    script += cmake_command("set_property", {"GLOBAL PROPERTY _cuda_pathfinder_" + name, cmake_literal(value)});
  }
  return script;
}

std::string cmake_if(const std::string& condition, const std::string& text) {
  return "$<" + condition + ":" + replace_all(replace_all(text, ">", "$<ANGLE-R>"), ",", "$<COMMA>") + ">";
}

} // namespace cuda_pathfinder::core
