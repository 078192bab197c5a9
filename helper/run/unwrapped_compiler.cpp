#include "run/unwrapped_compiler.hpp"

#include "build_check/launcher.hpp"
#include "run/linked_cuda.hpp"
#include "run/linker_words.hpp"
#include "run/other_nvcc.hpp"
#include "run/wrapped_command.hpp"

namespace cuda_pathfinder::core {

Outcome run_wrapped_linker(const Strings& given, BuildSettings& settings, const std::string& check) {
  const std::string& linker = given.front();
  if (const std::string compiler = settings.machine.program_on_path({"cc", "gcc", "clang"}); !compiler.empty()) {
    settings.id_by_compiler[compiler] = "";
  }
  const Strings words = as_compiler_words(BuildCommand(given, settings).words);
  const BuildCommand command(words, settings);
  if (!links_cuda(command, settings) || command.has_flag(Flag::Meaning::no_c_library)) {
    return run_untouched(given);
  }
  const BuildStep step = step_of(command, words, check);
  return with_real_tools(settings.machine.absolute(step.output), [&](const ToolRunner& runner) {
    StepRun before(step, settings, runner);
    before.report(check_calling_nvcc(step, command, settings), {});
    return !before.has_succeeded() ? before.outcome : launch(step, settings, [&](const Strings& each, KeptOutput kept) {
      return runner(each.front() == linker ? as_linker_words(each) : each, kept);
    });
  });
}

} // namespace cuda_pathfinder::core
