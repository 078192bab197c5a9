#include "run/internal_commands.hpp"

#include "build_check/build_settings.hpp"
#include "build_check/compiler_caches.hpp"
#include "installs/wheel_names.hpp"
#include "platform/process.hpp"
#include "run/environment.hpp"
#include "run/wrapped_step.hpp"
#include "run/wrappers.hpp"

namespace cuda_pathfinder::core {
namespace {

/// Its own search must end at the same install. Our cache has no fixed one.
CMakeSettings entries_for_same_cuda(const CMakeVariables& variables, const BuildSettings& settings) {
  const Request& request = settings.request;
  const SelectedFile& runtime = *request.earlier.file_of("cudart");
  const bool is_fetched = is_fetched_site(runtime.install_roots.front());
  return {{"CudaPathfinder_HELPER", running_program()},
          {"CudaPathfinder_REQUIRE_CUDA", request.earlier.cuda.release().text()},
          {"CUDAToolkit_ROOT", is_fetched ? "" : cmake_list(runtime.install_roots)},
          {"CudaPathfinder_SOURCES", is_fetched ? "fetched" : ""},
          {"CudaPathfinder_FETCH", cmake_bool(request.fetch.is_on)},
          {"CudaPathfinder_LOCK_FILE", is_file(request.fetch.lock_file) ? request.fetch.lock_file : ""},
          {"CudaPathfinder_LOCKED", cmake_bool(request.fetch.is_locked)},
          {"CudaPathfinder_CHECK", variables.text("CudaPathfinder_CHECK")},
          {"CudaPathfinder_RPATH", variables.text("CudaPathfinder_RPATH")},
          {"CudaPathfinder_ALLOW_MISMATCH", cmake_bool(request.earlier.allows_mismatch)},
          {"_CudaPathfinder_CACHE_DIR", variables.text("_CudaPathfinder_CACHE_DIR")}};
}

} // namespace

Outcome start_below_run(Strings command, Variables changes, const Machine& machine) {
  const Machine below = with_variables(machine, changes);
  if (const std::string script = below.variable(cmake_script_variable);
      name_of(command.front()) == "cmake" && !script.empty() &&
      configures_project({command.begin() + 1, command.end()})) {
    append(command, {"-C", script});
    // With a toolchain file in the environment, a project would not set its own.
    if (const Variables before = changes_to_leave_run(below); before.count("CMAKE_TOOLCHAIN_FILE") != 0) {
      changes["CMAKE_TOOLCHAIN_FILE"] = before.at("CMAKE_TOOLCHAIN_FILE");
    }
  }
  for (const auto& [name, value] : changes) {
    set_environment_variable(name, value);
  }
  const ChildFailure failure = become_command(command);
  return {ExitStatus::command_not_started, "",
          "cuda-pathfinder: " + printable(command.front()) + " " + failure.what + ".\n"};
}

Outcome run_wrap_command(const Strings& operands, const Machine& machine) {
  const Wrapper wrapper = Wrapper::read(operands.front());
  Strings command = operands;
  command.front() = wrapper.program;
  const ToolKind kind = kind_of_tool(command.front(), machine.target);
  if (kind == ToolKind::cmake || !machine.variable(launched_variable).empty()) {
    return start_below_run(command, {}, machine);
  }
  BuildSettings settings = BuildSettings::read(wrapper.settings_file, machine);
  if (kind == ToolKind::sccache) {
    return start_below_run(with_tree_told_apart(command, settings), {}, machine);
  }
  settings.machine = prepare_for_tools(settings);
  return run_wrapped_step(command, settings, check_mode_in_environment(machine, settings.check_mode));
}

Outcome print_external_environment(const std::string& settings_file, const Machine& machine) {
  const CMakeVariables variables(read_start(settings_file, CMakeVariables::size_limit));
  const BuildSettings settings = BuildSettings::read(settings_file, machine);
  if (settings.request.earlier.file_of("cudart") == nullptr || settings.machine.cross) {
    return {};
  }
  RunSetup setup{{}, entries_for_same_cuda(variables, settings), parent_of(parent_of(settings.line_script))};
  std::copy_if(variables.all.begin(), variables.all.end(), std::inserter(setup.settings, setup.settings.end()),
               [](const auto& each) { return starts_with(each.first, "CALL_"); });
  setup.may_name_toolchain_file = !has_any(variables.list("CALL_EXTERNAL_SOURCES"), sets_own_toolchain_file);
  setup.settings["CudaPathfinder_CHECK"] = variables.text("CudaPathfinder_CHECK");
  setup.settings["CALL_OBJECT_RECORDS"] = under(settings.work_directory, "objects");
  setup.settings["CALL_NVCC_HOST"] = variables.text("_CudaPathfinder_NVCC_HOST");

  Variables changes = changes_to_leave_run(machine);
  // A compiler that the user has named is no part of the install, so the drop-in must be given it too.
  const Selection& selection = settings.request.earlier;
  if (const SelectedFile* nvcc = selection.file_of("nvcc");
      nvcc != nullptr && nvcc->source != SourceKind::fetched &&
      nvcc->install_roots != selection.file_of("cudart")->install_roots) {
    changes["CUDACXX"] = nvcc->path;
  }
  const Machine outside = with_variables(machine, changes);
  RunVariables led(outside);
  Strings no_command;
  lead_build(led, setup, no_command, outside);
  led.changes.insert(changes.begin(), changes.end());
  std::string script;
  for (const auto& [name, value] : led.changes) {
    script += value.empty() ? "unset " + name + "\n" : "export " + name + "=" + shell_quote(value) + "\n";
  }
  return {ExitStatus::success, script};
}

} // namespace cuda_pathfinder::core
