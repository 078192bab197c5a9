#include "cli/program.hpp"

#include "cli/commands.hpp"
#include "platform/console.hpp"
#include "platform/process.hpp"

#include <cstdio>

namespace cuda_pathfinder::core {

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
