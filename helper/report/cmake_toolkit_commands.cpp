#include "report/cmake_toolkit_commands.hpp"

#include "report/cmake_variables.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string use_toolkit_command(const ProjectToolkit& toolkit, const CMakeCall& call) {
  const CMakeSettings settings{{"STAGE", call.caller == CMakeCall::Caller::drop_in_start ? "START" : "SEARCH"},
                               {"DIRECTORY", toolkit.directory},
                               {"COMPILER", toolkit.compiler},
                               {"ADDED_DIRECTORIES", cmake_list(toolkit.added_directories)},
                               {"LINK_DIRECTORIES", cmake_list(toolkit.link_directories)},
                               {"PROGRAM_DIRECTORY", toolkit.program_directory},
                               {"REAL_INCLUDE_DIRECTORIES", cmake_list(toolkit.real_include_directories)},
                               {"REAL_LIBRARY_DIRECTORIES", cmake_list(toolkit.real_library_directories)}};
  std::string script = cmake_include_command("project_toolkit.cmake");
  script += cmake_command("_cuda_pathfinder_use_toolkit", cmake_keyword_arguments(settings));
  for (const auto& [name, value] : toolkit.environment) {
    script += cmake_command("set", {"ENV{" + name + "}", cmake_literal(value)});
  }
  return script;
}

} // namespace

std::string toolkit_commands(const Resolution& resolution, const CMakeCall& call, const CMakePlan& plan) {
  std::string script;
  if (plan.project_toolkit) {
    script += use_toolkit_command(*plan.project_toolkit, call);
  }
  if (plan.toolkit && plan.changes) {
    script += cmake_command("_cuda_pathfinder_set_cache_entries",
                            cmake_arguments(toolkit_cache_entries(*plan.toolkit, resolution)));
  }
  if (!plan.made_stub_directories.empty()) {
    const std::string name = "CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES";
    script += cmake_command("list", {"APPEND", name, cmake_literal(cmake_list(plan.made_stub_directories))});
    script += cmake_command("set", {name, "\"${" + name + "}\"", "PARENT_SCOPE"});
  }
  return script;
}

} // namespace cuda_pathfinder::core
