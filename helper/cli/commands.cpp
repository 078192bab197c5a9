#include "cli/commands.hpp"

#include "base/usage_error.hpp"
#include "build_check/launcher.hpp"
#include "cli/program.hpp"
#include "cmake_package/answers.hpp"
#include "messages/failure_message.hpp"
#include "messages/layout.hpp"
#include "platform/console.hpp"
#include "platform/process.hpp"
#include "run/internal_commands.hpp"
#include "run/wrappers.hpp"
#include "select/probes.hpp"

#include <cstdio>

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view cmake_command_name = "answer-cmake";

Outcome run_any_command(const Strings& arguments, const Machine& machine, bool use_colour) {
  if (arguments.size() == 2 && arguments.front() == cmake_command_name) {
    return {ExitStatus::success, answer_cmake_request(arguments.back(), machine)};
  }
  if (!arguments.empty() && arguments.front() == driver_probe_command) {
    return {ExitStatus::success, run_driver_probe({arguments.begin() + 1, arguments.end()})};
  }
  if (!arguments.empty() && arguments.front() == "launch") {
    return run_launch_command({arguments.begin() + 1, arguments.end()}, machine);
  }
  if (arguments.size() >= 2 && arguments.front() == wrap_command_name) {
    return run_wrap_command({arguments.begin() + 1, arguments.end()}, machine);
  }
  if (arguments.size() >= 2 && arguments.front() == "external-environment") {
    return print_external_environment(arguments[1], machine);
  }
  if (const std::optional<Outcome> outcome = run_build_command(arguments, machine)) {
    return *outcome;
  }
  return run_user_command(arguments, machine, use_colour);
}

Outcome failed_with(ExitStatus status, const std::exception& error, const Strings& arguments) {
  Outcome outcome{status};
  // Without the header, CMake would take the error for that of a program which does not understand it.
  if (!arguments.empty() && arguments.front() == cmake_command_name) {
    outcome.output = cmake_answer_header();
  }
  std::string prefix = "cuda-pathfinder: ";
  for (const std::string& line : lines(error.what())) {
    outcome.errors += as_lines(wrap(line, prefix, "  ", screen_width, PathWidth::ignored));
    prefix = "  ";
  }
  return outcome;
}

} // namespace

Outcome run_command_line(const Strings& arguments, const Machine& machine, bool use_colour) {
  try {
    return run_any_command(arguments, machine, use_colour);
  } catch (const UsageError& error) {
    return failed_with(ExitStatus::wrong_usage, error, arguments);
  } catch (const std::exception& error) {
    return failed_with(ExitStatus::internal_error, error, arguments);
  }
}

Outcome outcome_of(const std::vector<NamedFailure>& failures, const Platform& target) {
  return {failures.empty() ? ExitStatus::success : ExitStatus::not_found, "",
          as_lines(failure_message(failures, target))};
}

int run_program(int count, char** values) {
  const Strings arguments = program_arguments(count, values);
  const Machine machine = this_machine();
  const bool use_colour =
      output_takes_colour() && machine.variable("NO_COLOR").empty() && machine.variable("TERM") != "dumb";

  const Outcome outcome = run_command_line(arguments, machine, use_colour);

  const std::string& output = outcome.output;
  if (std::fwrite(output.data(), 1, output.size(), stdout) != output.size() || std::fflush(stdout) != 0) {
    std::perror("cuda-pathfinder: Cannot write to standard output");
    return static_cast<int>(ExitStatus::internal_error);
  }
  static_cast<void>(std::fputs(outcome.errors.c_str(), stderr));
  return static_cast<int>(outcome.status);
}

} // namespace cuda_pathfinder::core
