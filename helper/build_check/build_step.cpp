#include "build_check/build_step.hpp"

#include "base/usage_error.hpp"

namespace cuda_pathfinder::core {

BuildStep parse_build_step(const Strings& operands) {
  constexpr std::size_t fixed_count = 5;
  std::size_t separator = fixed_count;
  while (separator < operands.size() && operands[separator] != "--") {
    ++separator;
  }
  if (separator + 1 >= operands.size() || !is_one_of(operands[3], {"ERROR", "WARN", "OFF"})) {
    throw UsageError("This build step is not understood. Configure the build again.");
  }

  BuildStep step;
  step.settings_file = operands[0];
  if (is_one_of(operands[1], {"archive", "STATIC_LIBRARY"})) {
    step.kind = BuildStep::Kind::archive;
  } else if (operands[1] != "compile") {
    step.kind = BuildStep::Kind::link;
  }
  step.target = operands[2];
  step.only_warns = operands[3] == "WARN";
  step.is_judged = operands[3] != "OFF";
  step.output = operands[4];
  for (std::size_t index = fixed_count; index < separator; ++index) {
    if (operands[index] == "--wheel") {
      step.style = LinkStyle::wheel;
    } else if (operands[index] == "--movable") {
      step.style = LinkStyle::movable;
    }
    step.has_no_build_run_path = step.has_no_build_run_path || operands[index] == "--no-build-rpath";
  }

  // A project's own launcher may start with `NAME=value`, which only a shell or env understands.
  const std::string& program = operands[separator + 1];
  if (const std::size_t equals = program.find('='); equals < program.find_first_of("/\\")) {
    step.command.emplace_back("env");
  }
  for (std::size_t index = separator + 1; index < operands.size(); ++index) {
    step.command.push_back(operands[index]);
  }
  return step;
}

} // namespace cuda_pathfinder::core
