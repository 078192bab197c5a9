#include "run/wrapped_command.hpp"

#include "platform/child_process.hpp"
#include "run/header_watch.hpp"

namespace cuda_pathfinder::core {

Outcome run_untouched(const Strings& command) {
  const ChildFailure failure = become_command(command);
  return {ExitStatus::command_not_started, "",
          "CudaPathfinder: " + printable(command.front()) + " " + failure.what + ".\n"};
}

Strings with_output_apart(const Strings& words) {
  Strings apart;
  for (const std::string& word : words) {
    const bool is_joined = word.size() > 2 && starts_with(word, "-o") && !starts_with(apart.back(), "-X") &&
                           !starts_with(word, "-objcmt-") && !starts_with(word, "-object-file-name") &&
                           !starts_with(word, "-openmp");
    append(apart, is_joined ? Strings{"-o", word.substr(2)} : Strings{word});
  }
  return apart;
}

BuildStep step_of(const BuildCommand& command, const Strings& words, const std::string& check) {
  BuildStep step;
  step.command = words;
  step.set_check(check);
  const bool is_link = !command.has_flag(Flag::Meaning::stops_before_link) && !precompiles_headers(command);
  step.kind = is_link ? BuildStep::Kind::link : BuildStep::Kind::compile;
  const Strings outputs = is_link ? values_of(command.flags, Flag::Meaning::output) : outputs_of_compile(command);
  step.output = outputs.empty() ? (is_link ? "a.out" : "") : outputs.back();
  const Strings sources = sources_of(command);
  step.target = name_of(is_link || sources.empty() ? step.output : sources.front());
  return step;
}

} // namespace cuda_pathfinder::core
