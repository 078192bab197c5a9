#include "run/unwrapped_compiler.hpp"

#include "build_check/launcher.hpp"
#include "build_check/object_records.hpp"
#include "build_check/object_symbols.hpp"
#include "build_check/record_store.hpp"
#include "drop_in/run_variables.hpp"
#include "run/calling_compiler.hpp"
#include "run/hard_coded.hpp"
#include "run/header_watch.hpp"
#include "run/internal_commands.hpp"
#include "run/linked_cuda.hpp"
#include "run/linker_words.hpp"
#include "run/other_nvcc.hpp"
#include "run/source_step.hpp"
#include "run/wrapped_command.hpp"

namespace cuda_pathfinder::core {
namespace {

class CallingCompiler {
public:
  CallingCompiler(const Strings& words, const BuildSettings& settings, std::string check)
      : settings_(settings), check_(std::move(check)), command_(with_output_apart(words), settings),
        sources_(sources_of(command_)) {}

  /// GCC runs the assembler once for each source, whose name the object has.
  [[nodiscard]] Outcome judge_assembled(const std::string& object, const ToolRunner& runner) const {
    const bool has_one_input = values_of(command_.flags, Flag::Meaning::input).size() == 1;
    const std::string content = has_one_input || sources_.empty() ? "" : read_start(object, 64U << 20U);
    return judge(object, runner,
                 [&](const std::string& source) { return has_one_input || contains(content, name_of(source) + '\0'); });
  }

  /// Clang gives the linker a temporary `a-<random>.o` for the source `a.c`.
  [[nodiscard]] Outcome judge_linked(const Strings& inputs, const ToolRunner& runner) const {
    const Strings given = command_.link_inputs();
    Outcome outcome;
    for (const std::string& input : inputs) {
      if (outcome.status == ExitStatus::success && ends_with(input, ".o") && !has(given, input)) {
        const std::string stem = name_of(input).substr(0, name_of(input).rfind('-'));
        const Outcome each =
            judge(input, runner, [&](const std::string& source) { return starts_with(name_of(source), stem + "."); });
        outcome = {each.status, "", outcome.errors + each.errors};
      }
    }
    return outcome;
  }

private:
  /// Asking for the headers takes time, so that is done only where there is a sign of CUDA.
  Outcome judge(const std::string& object, const ToolRunner& runner,
                const std::function<bool(const std::string&)>& is_its_source) const {
    const Strings sources = all_where(sources_, is_its_source);
    if (sources.empty() || !is_file(object) ||
        !(names_cuda_headers(command_) || has_any(sources, includes_nvidias_header) ||
          ObjectSymbols(Bytes::of_file(object)).may_use_cuda())) {
      return {};
    }
    const auto is_kept = [&](const std::string& word) { return has(sources, word) || !has(sources_, word); };
    const BuildCommand alone(all_where(command_.words, is_kept), settings_);
    BuildStep step;
    step.set_check(check_);
    step.target = name_of(sources.front());
    step.output = object;
    Outcome outcome = judge_finished_compile(step, alone, settings_, runner);
    const bool would_be_led = with_twins_first(alone, settings_) != alone.words || !names_cuda_headers(alone);
    if (outcome.status != ExitStatus::success && would_be_led) {
      const std::string& compiler = alone.words.front();
      outcome.errors += "  To have `run` give it the selected headers, name " + printable(name_of(compiler)) +
                        " in place of " + printable(compiler) + ": in CC, CXX or nvcc's -ccbin.\n";
    }
    return outcome;
  }

  const BuildSettings& settings_;
  const std::string check_;
  const BuildCommand command_;
  const Strings sources_;
};

/// The object that `ld -r` makes takes the place of its inputs.
Outcome join_objects(const Strings& given, const BuildStep& step, const Strings& inputs, const BuildSettings& settings,
                     const ToolRunner& runner) {
  const RecordStore records(settings);
  const BuildRecord record = records.merged(inputs);
  const bool is_known = record.stale_inputs.empty() && unseen_inputs(inputs, settings).empty();
  StepRun run(step, settings, runner);
  if (run.run_tool(given) && is_known) {
    records.write(run.outputs.front(), record);
  }
  return run.outcome;
}

} // namespace

Outcome run_wrapped_assembler(Strings given, const BuildSettings& settings, const std::string& check) {
  const Strings caller = calling_compiler(settings.machine);
  given.front() = tool_of(caller, given.front(), settings.machine);
  const Strings outputs = values_of(BuildCommand(given, settings).flags, Flag::Meaning::output);
  if (caller.empty() || outputs.empty() || is_for_other_platform(caller, settings.machine.target)) {
    return run_untouched(given);
  }
  BuildStep step;
  step.output = settings.machine.absolute(outputs.back());
  return with_real_tools(step.output, [&](const ToolRunner& runner) {
    StepRun run(step, settings, runner);
    return run.run_tool(given) ? CallingCompiler(caller, settings, check).judge_assembled(step.output, runner)
                               : run.outcome;
  });
}

Outcome run_wrapped_linker(Strings given, BuildSettings settings, const std::string& check) {
  const Strings caller = calling_compiler(settings.machine);
  const std::string named = linker_named_in(BuildCommand(caller, settings).words, given.front());
  given.front() = tool_of(caller, named, settings.machine);
  if (is_for_other_platform(caller, settings.machine.target)) {
    // Without the LD_RUN_PATH that prepare_for_tools may have kept.
    return start_below_run(given, changes_to_leave_run(settings.machine), settings.machine);
  }
  const std::string& linker = given.front();
  settings.link_directories_by_compiler[linker] = {};
  // The guard is compiled by the calling compiler, since a GCC sets variables with which another GCC fails.
  if (const std::string compiler =
          caller.empty() ? settings.machine.program_on_path({"cc", "gcc", "clang"}) : caller.front();
      !compiler.empty()) {
    settings.id_by_compiler[compiler] = "";
  }
  const Strings words = as_compiler_words(BuildCommand(given, settings).words);
  const BuildCommand command(words, settings);
  const BuildStep step = step_of(command, words, check);
  const std::string output = settings.machine.absolute(step.output);
  if (!caller.empty()) {
    Outcome compiled = with_real_tools("", [&](const ToolRunner& runner) {
      return CallingCompiler(caller, settings, check).judge_linked(command.link_inputs(), runner);
    });
    if (compiled.status != ExitStatus::success) {
      return compiled;
    }
    static_cast<void>(std::fputs(compiled.errors.c_str(), stderr));
  }
  if (has_any(words, [](const std::string& word) {
        return is_one_of(word, {"-r", "-i", "-Ur", "--relocatable", "-relocatable"});
      })) {
    return with_real_tools(output, [&](const ToolRunner& runner) {
      return join_objects(given, step, command.link_inputs(), settings, runner);
    });
  }
  const bool is_other_link = !links_cuda(command, settings);
  if (is_other_link && !settings.opens_libraries) {
    return run_untouched(given);
  }
  return with_real_tools(output, [&](const ToolRunner& runner) {
    const ToolRunner run_linker = [&](const Strings& each, KeptOutput kept) {
      if (each == words) {
        return runner(given, kept);
      }
      return runner(each.front() == linker ? as_linker_words(each) : each, kept);
    };
    if (is_other_link) {
      return link_and_pin_opened_libraries(step, command, settings, run_linker);
    }
    StepRun before(step, settings, runner);
    before.report(check_calling_nvcc(step, command, settings), {});
    return before.has_succeeded() ? launch(step, settings, run_linker) : before.outcome;
  });
}

} // namespace cuda_pathfinder::core
