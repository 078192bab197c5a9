#include "cli/commands.hpp"

#include "base/usage_error.hpp"
#include "build_check/launcher.hpp"
#include "cli/build_commands.hpp"
#include "cli/user_commands.hpp"
#include "cmake_package/answers.hpp"
#include "messages/layout.hpp"

namespace cuda_pathfinder::core {
namespace {

constexpr std::string_view cmake_command_name = "answer-cmake";

Outcome run_any_command(const Strings& arguments, const Machine& machine, bool use_colour) {
  if (arguments.size() == 2 && arguments.front() == cmake_command_name) {
    return {ExitStatus::success, answer_cmake_request(arguments.back(), machine)};
  }
  if (!arguments.empty() && arguments.front() == "launch") {
    return run_launch_command({arguments.begin() + 1, arguments.end()}, machine);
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

} // namespace cuda_pathfinder::core
