#include "build_check/step_run.hpp"

#include "build_check/build_check_message.hpp"
#include "drop_in/project_toolkit.hpp"
#include "drop_in/run_variables.hpp"
#include "messages/layout.hpp"
#include "platform/signal_relay.hpp"

namespace cuda_pathfinder::core {

bool StepRun::run_tool(const Strings& command, KeptOutput kept) {
  const ChildResult result = runner_(command, kept);
  if (kept == KeptOutput::standard_error) {
    outcome.errors += result.output;
  } else {
    outcome.output = result.output;
  }
  if (!result.failure) {
    return true;
  }
  if (result.failure->status != 0) {
    outcome.status = static_cast<ExitStatus>(result.failure->status);
  } else {
    outcome.status = ExitStatus::not_found;
    outcome.errors += "CudaPathfinder: " + printable(command.front()) + " " + result.failure->what + ".\n";
  }
  return false;
}

void StepRun::report(const std::vector<Failure>& failures, const Notes& notes) {
  if (!notes.allowed_mismatch.empty()) {
    outcome.errors += as_lines({notes.allowed_mismatch}, "warning: CudaPathfinder: " + step_.target + ": ");
  }
  const bool is_error = !step_.only_warns && !failures.empty();
  if (is_error) {
    std::for_each(outputs.begin(), outputs.end(), remove_output);
    outcome.status = ExitStatus::not_found;
  }
  outcome.errors += build_check_message(step_, settings_, failures, used_components, is_error);
}

void StepRun::warn(const std::vector<Failure>& failures) {
  outcome.errors += build_check_message(step_, settings_, failures, used_components, /*is_error=*/false);
}

void StepRun::warn_of_blindness(const std::string& reason) {
  outcome.errors += step_.is_judged ? blindness_warning(step_, reason) : "";
}

void remove_output(const std::string& file) {
  remove_file(is_file(file) && !starts_with(file, "/dev/std") ? file : "");
}

Machine prepare_for_tools(const BuildSettings& settings) {
  // Where the guard does not see the call or the name, only LD_RUN_PATH leads dlopen to the selected file.
  Variables changes =
      changes_to_leave_run(settings.machine, {"CUDA_HOME", "CUDA_PATH", settings.opens_libraries ? "LD_RUN_PATH" : ""});
  Machine machine = with_variables(settings.machine, changes);
  if (!settings.toolkit_program_directory.empty()) {
    changes["PATH"] = with_first_directories(machine, "PATH", {settings.toolkit_program_directory});
  }
  changes[launched_variable] = "1";
  for (const auto& [name, value] : changes) {
    set_environment_variable(name, value);
  }
  // What is preloaded into the build, such as fakeroot, says nothing about how the program will run.
  machine.variables.erase("LD_PRELOAD");
  return machine;
}

Outcome with_real_tools(const std::string& output, const std::function<Outcome(const ToolRunner&)>& run_step) {
  const SignalRelay relay;
  bool has_run = false;
  try {
    Outcome outcome = run_step([&](const Strings& command, KeptOutput kept) {
      has_run = true;
      return run_build_tool(command, kept);
    });
    remove_output(has_run && SignalRelay::has_signal() ? output : "");
    return outcome;
  } catch (const std::exception&) {
    remove_output(has_run ? output : ""); // it has not been judged
    throw;
  }
}

} // namespace cuda_pathfinder::core
