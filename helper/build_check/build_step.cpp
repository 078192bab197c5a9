#include "build_check/build_step.hpp"

#include "base/usage_error.hpp"

namespace cuda_pathfinder::core {

std::string check_mode_in_environment(const Machine& machine, const std::string& otherwise) {
  const std::string value = machine.variable("CUDA_PATHFINDER_CHECK");
  if (!is_one_of(upper(value), {"", "ERROR", "WARN", "OFF"})) {
    throw UsageError("CUDA_PATHFINDER_CHECK is \"" + value + "\". Write ERROR, WARN or OFF.");
  }
  return upper(value.empty() ? otherwise : value);
}

BuildStep parse_build_step(const Strings& operands) {
  constexpr std::ptrdiff_t fixed_count = 5;
  const auto first_flag = operands.begin() + std::min(fixed_count, operands.end() - operands.begin());
  const auto separator = std::find(first_flag, operands.end(), "--");
  if (operands.end() - separator < 2 || !is_one_of(operands[3], {"ERROR", "WARN", "OFF"})) {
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
  step.set_check(operands[3]);
  step.output = operands[4];
  for (const std::string& flag : Strings(first_flag, separator)) {
    if (flag == "--wheel") {
      step.style = LinkStyle::wheel;
    } else if (flag == "--movable") {
      step.style = LinkStyle::movable;
    }
    step.has_no_build_run_path = step.has_no_build_run_path || flag == "--no-build-rpath";
    step.has_bundle = step.has_bundle || flag == "--bundle";
    step.has_install_run_path = step.has_install_run_path || flag == "--install-rpath";
    step.has_plain_wheel_install = step.has_plain_wheel_install || flag == "--plain-install";
  }
  step.command.assign(separator + 1, operands.end());
  // A project's own launcher may start with `NAME=value`, which only a shell or env understands.
  if (const std::string& program = step.command.front(); program.find('=') < program.find_first_of("/\\")) {
    step.command.insert(step.command.begin(), "env");
  }
  return step;
}

} // namespace cuda_pathfinder::core
