#include "cli/commands.hpp"
#include "platform/console.hpp"
#include "platform/process.hpp"

#include <cstdio>

int main(int count, char** values) {
  using namespace cuda_pathfinder::core;
  const Strings arguments = program_arguments(count, values);
  const Machine machine = this_machine();
  const bool colour =
      output_takes_colour() && machine.variable("NO_COLOR").empty() && machine.variable("TERM") != "dumb";
  const Outcome outcome = run_command_line(arguments, machine, colour);
  if (std::fwrite(outcome.output.data(), 1, outcome.output.size(), stdout) != outcome.output.size() ||
      std::fflush(stdout) != 0) {
    std::perror("cuda-pathfinder: cannot write the answer");
    return 1;
  }
  static_cast<void>(std::fputs(outcome.errors.c_str(), stderr));
  return outcome.status;
}
