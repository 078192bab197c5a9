#include "report/cmake_answer.hpp"

#include "report/cmake_target_commands.hpp"
#include "report/cmake_toolkit_commands.hpp"
#include "report/cmake_variables.hpp"
#include "report/component_summary.hpp"
#include "report/failure_message.hpp"
#include "report/note_message.hpp"

namespace cuda_pathfinder::core {
namespace {

using Caller = CMakeCall::Caller;

/// CMake reflows a message, except for its indented lines.
std::string as_indented_block(const Strings& lines) { return "  " + join(lines, "\n  "); }

CMakeSettings result_variables(const Inventory& inventory, const Resolution& resolution, const CMakeCall& call,
                               const CMakePlan& plan) {
  CMakeSettings variables;
  if (plan.toolkit) {
    variables = toolkit_variables(*plan.toolkit);
  } else if (call.caller == Caller::package || call.caller == Caller::find_module) {
    variables = package_variables(resolution, plan.wheel);
  }
  if (call.caller == Caller::package) {
    variables.emplace_back("CudaPathfinder_TOOLKIT_DIR", plan.directory ? plan.directory->path : "");
  }
  for (const std::string& spelling : call.loader_spellings) {
    variables.emplace_back("CudaPathfinder_" + spelling + "_FOUND", cmake_bool(call.has_cxx));
  }

  std::vector<NamedFailure> failures = resolution.required_failures();
  if (plan.call_failure) {
    const std::string name = call.caller == Caller::drop_in ? call.package : std::string(loader_component_name);
    failures.insert(failures.begin(), {name, &*plan.call_failure});
  }
  variables.emplace_back(call.package + "_FOUND", cmake_bool(failures.empty()));
  if (!failures.empty()) {
    variables.emplace_back(call.package + "_NOT_FOUND_MESSAGE",
                           as_indented_block(failure_message(failures, inventory.machine.target)));
  }
  return variables;
}

std::string remember_command(const Inventory& inventory, const CMakePlan& plan) {
  const Request& request = inventory.request;
  const CMakeSettings all{{"SELECTION_FILE", plan.changes->selection_file},
                          {"PLATFORM", inventory.machine.target.text()},
                          {"CUDA", plan.changes->cuda.text()},
                          {"VENV", request.hints.environments.venv},
                          {"CONDA", request.hints.environments.conda},
                          {"LOADED_FILES", cmake_list(plan.changes->loaded_files)},
                          {"PINS_INSTALLED", cmake_bool(request.rpath == RpathMode::pin)},
                          {"TARGETS", cmake_list(plan.changes->all_target_names)},
                          {"RUN_PATH", cmake_list(plan.changes->run_path)},
                          {"WHEEL_DIRECTORIES", cmake_list(plan.wheel.directories)}};
  return cmake_command("_cuda_pathfinder_remember", cmake_keyword_arguments(all));
}

std::string loader_commands(const ProjectChanges& changes) {
  std::string script;
  if (changes.defines_loader) {
    script += cmake_include_command("loader.cmake") + cmake_command("_cuda_pathfinder_define_loader", {});
  }
  // An earlier call may have defined it.
  script += cmake_command("if", {"TARGET _cuda_pathfinder_loader"});
  script += cmake_command("_cuda_pathfinder_update_loader", {changes.loader_may_name_paths ? "pinned" : "movable"});
  return script + cmake_command("endif", {});
}

/// What was found. A required component that was not found is left to the error.
Strings status_lines(const Resolution& resolution, const CMakePlan& plan) {
  if (plan.toolkit) {
    return {"CUDAToolkit " + plan.toolkit->version.text() + ": " + plan.toolkit->location + " (found via " +
            plan.toolkit->runtime->resolved->main_file().source.label() + ")"};
  }
  Strings lines;
  for (const ResolvedComponent& resolved : resolution.components) {
    if (resolved.requested.is_named_in_this_call() && (resolved.found() || !resolved.requested.required)) {
      lines.push_back(component_summary(resolved));
    }
  }
  return lines;
}

std::string print_command(const char* mode, const std::string& text) {
  return cmake_command("_cuda_pathfinder_print_once", {mode, cmake_literal(text)});
}

/// Says which nvcc the project gets, or why that is not the right one.
std::string compiler_message_command(const Inventory& inventory, const Resolution& resolution, const CMakeCall& call,
                                     const CMakePlan& plan) {
  if (plan.compiler_failure) {
    const Strings lines = failure_message({{"nvcc", &*plan.compiler_failure}}, inventory.machine.target);
    const auto* no_compiler = plan.compiler_failure->reason.get_if<failure::NoMatchingCompiler>();
    if (no_compiler == nullptr || no_compiler->other != nullptr) {
      return print_command("WARNING", "CudaPathfinder:\n" + as_lines(lines, "  "));
    }
    return print_command("STATUS", "CudaPathfinder: " + join(lines, "\n   "));
  }
  if (plan.project_toolkit && !plan.project_toolkit->is_supported) {
    return print_command("STATUS",
                         "CudaPathfinder: For Windows, the CUDA language and the project's own searches do "
                         "not get the selected CUDA.\n   If the project uses them, set CMAKE_CUDA_COMPILER "
                         "and CUDAToolkit_ROOT to one toolkit.\n   With Visual Studio, give -T cuda=<toolkit> "
                         "in place of CMAKE_CUDA_COMPILER.");
  }
  if (call.is_for_whole_toolkit() && plan.project_toolkit && !plan.project_toolkit->compiler.empty()) {
    return print_command("STATUS", "CudaPathfinder: " + printable(component_summary(*resolution.entry_of("nvcc"))));
  }
  return {};
}

std::string message_commands(const Inventory& inventory, const Resolution& resolution, const CMakeCall& call,
                             const CMakePlan& plan) {
  const NoteMessages notes = note_messages(inventory.notes);
  std::string script;
  if (!notes.warnings.empty()) {
    script += print_command("WARNING", "CudaPathfinder:\n" + as_lines(notes.warnings, "  "));
  }
  if (call.quiet) {
    return script;
  }
  Strings lines = status_lines(resolution, plan);
  append(lines, notes.notices);
  std::transform(lines.begin(), lines.end(), lines.begin(), printable);
  std::vector<NamedFailure> unusable;
  for (const NamedFailure& named : resolution.unusable_optional_components()) {
    // The profiler's header is simply not installed. It only seems unusable because its library is cudart.
    if (!call.is_for_whole_toolkit() || named.name != "profiler") {
      unusable.push_back(named);
    }
  }
  if (!unusable.empty()) {
    lines.push_back(join(failure_message(unusable, inventory.machine.target), "\n   "));
  }
  if (!lines.empty()) {
    script += print_command("STATUS", "CudaPathfinder: " + join(lines, "\n-- CudaPathfinder: "));
  }
  return script;
}

} // namespace

std::string cmake_answer_header() {
  return "# cuda-pathfinder protocol " + std::to_string(cmake_protocol_version) + "\n";
}

std::string cmake_answer_that_stops(const Failure& failure, const Platform& target) {
  const std::string text = as_indented_block(failure_message({{"CudaPathfinder", &failure}}, target));
  return cmake_answer_header() + cmake_command("message", {"FATAL_ERROR", cmake_literal(text)});
}

std::string cmake_answer_about_python(const std::optional<Failure>& failure, const Strings& directories,
                                      const Platform& target) {
  std::string script = cmake_answer_header();
  script += cmake_command("set", {"directories_of_python", cmake_literal(cmake_list(directories)), "PARENT_SCOPE"});
  if (failure) {
    script += print_command("WARNING",
                            "CudaPathfinder:\n" + as_lines(failure_message({{"Python", &*failure}}, target), "  "));
  }
  return script;
}

std::string cmake_lock_file_command(const std::string& lock_file, const std::string& draft) {
  return cmake_include_command("lock_file.cmake") +
         cmake_command("_cuda_pathfinder_use_lock_file", {cmake_literal(lock_file), cmake_literal(draft)});
}

std::string cmake_answer(const Inventory& inventory, const Resolution& resolution, const CMakeCall& call,
                         const CMakePlan& plan) {
  std::string script = cmake_answer_header();
  for (const auto& [name, value] : result_variables(inventory, resolution, call, plan)) {
    script += cmake_command("set", {name, cmake_literal(value), "PARENT_SCOPE"});
  }
  script += toolkit_commands(resolution, call, plan);
  const bool lacks_support = plan.project_toolkit && !plan.project_toolkit->is_supported;
  if (call.caller == Caller::drop_in_start || (plan.changes && plan.compiler_failure) || lacks_support) {
    script += compiler_message_command(inventory, resolution, call, plan);
  }
  if (!plan.changes) {
    return script;
  }
  script += remember_command(inventory, plan);
  if (call.can_define_targets) {
    script += target_commands(plan.changes->targets) + loader_commands(*plan.changes);
  }
  if (!plan.changes->files_to_watch.empty()) {
    script += cmake_command("_cuda_pathfinder_watch", {cmake_literal(cmake_list(plan.changes->files_to_watch))});
    script += cmake_command("_cuda_pathfinder_schedule_last_step", {});
  }
  return script + message_commands(inventory, resolution, call, plan);
}

} // namespace cuda_pathfinder::core
