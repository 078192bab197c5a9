#include "cli/commands.hpp"

#include "cli/cmake_command.hpp"
#include "cli/launch_command.hpp"
#include "cli/loader_command.hpp"
#include "cli/user_commands.hpp"
#include "cli/verify_command.hpp"
#include "cli/wheel_commands.hpp"
#include "fetch/lock_file.hpp"
#include "pin/bundle.hpp"
#include "report/cmake_answer.hpp"
#include "report/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

Outcome run_any_command(const Strings& arguments, const Machine& machine, bool use_colour) {
  if (arguments.size() == 2 && arguments.front() == cmake_command_name) {
    return {ExitStatus::success, answer_cmake_request(arguments.back(), machine)};
  }
  if (arguments.size() == 3 && arguments.front() == "write-lock-file") {
    write_new_lock_file(arguments[1], read_start(arguments[2], 1U << 20U));
    return {};
  }
  if (arguments.size() >= 5 && arguments.front() == "prepare-bundle") {
    prepare_bundle(arguments[1], {arguments.begin() + 5, arguments.end()}, {arguments[2], arguments[3]},
                   split(arguments[4], ";"));
    return {};
  }
  if (!arguments.empty() && arguments.front() == verify_command_name) {
    return run_verify_command({arguments.begin() + 1, arguments.end()}, machine);
  }
  if (!arguments.empty() && arguments.front() == launch_command_name) {
    return run_launch_command({arguments.begin() + 1, arguments.end()}, machine);
  }
  if (!arguments.empty() && arguments.front() == loader_command_name) {
    run_loader_command({arguments.begin() + 1, arguments.end()});
    return {};
  }
  if (!arguments.empty() && arguments.front() == wheel_command_name) {
    return run_wheel_command({arguments.begin() + 1, arguments.end()}, machine);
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

} // namespace cuda_pathfinder::core
