#include "run/source_step.hpp"

#include "build_check/header_check.hpp"
#include "build_check/header_list.hpp"
#include "build_check/launcher.hpp"
#include "build_check/missing_files.hpp"
#include "build_check/mixed_parts.hpp"
#include "build_check/opened_by_name.hpp"
#include "build_check/record_store.hpp"
#include "platform/signal_relay.hpp"
#include "run/header_watch.hpp"
#include "run/linked_cuda.hpp"
#include "run/other_nvcc.hpp"

namespace cuda_pathfinder::core {
namespace {

class SourceStep : private StepRun {
public:
  SourceStep(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings,
             const ToolRunner& runner)
      : StepRun(step, settings, runner), step_(step), command_(command), settings_(settings), runner_(runner) {}

  Outcome compile() {
    outputs = outputs_of_compile(command_);
    report(check_calling_nvcc(step_, command_, settings_), {});
    const BuildRecord record = has_succeeded() ? run_and_judge() : BuildRecord();
    for (const std::string& output :
         has_succeeded() && (has(command_.words, "-c") || precompiles_headers(command_)) ? outputs : Strings()) {
      RecordStore(settings_).write(settings_.machine.absolute(output), record);
    }
    return outcome;
  }

  /// The link must know the headers, so a command that is plainly for CUDA, or cannot be run twice, is asked for them
  /// first. Any other is run again if it turns out to have read some, or to open a library by its name.
  Outcome compile_and_link() {
    BuildStep link = step_;
    const bool gives_linker_a_stream = command_.reads_stream() && !compiles_stream(command_);
    if (links_cuda(command_, settings_) || gives_linker_a_stream) {
      const std::optional<Strings> headers = ask_for_headers(command_, runner_);
      if (!headers && !has(sources_of(command_), "-")) {
        run_and_judge(); // to show why
        return outcome;
      }
      link.record_of_sources = judge(headers.value_or(Strings()));
    } else {
      link.record_of_sources = run_and_judge();
      if (has_succeeded()) {
        link.opened_by_name = libraries_opened_by_name(step_, command_, settings_);
      }
      const bool uses_cuda = link.record_of_sources.uses_our_targets || !link.opened_by_name.empty();
      if (!uses_cuda || has(sources_of(command_), "-")) {
        // A later link may take it as an input.
        if (has_succeeded()) {
          RecordStore(settings_).write(settings_.machine.absolute(step_.output), {});
        }
        return outcome;
      }
      link.command.emplace_back("-w"); // its warnings have been shown
    }
    if (!has_succeeded()) {
      return outcome;
    }
    Outcome linked = launch(link, settings_, runner_);
    linked.errors.insert(0, outcome.errors);
    return linked;
  }

  Outcome judge_afterwards() {
    if (const std::optional<Strings> headers = ask_for_headers(command_, runner_)) {
      const BuildRecord record = judge(*headers);
      RecordStore(settings_).write(outputs.front(), record);
    }
    return outcome;
  }

private:
  BuildRecord run_and_judge() {
    std::optional<Strings> headers;
    {
      const HeaderWatch watch(command_, settings_.machine);
      Strings command = step_.command;
      append(command, watch.options());
      run_tool(command);
      // Its headers count even if it has failed, since the wrong ones may be why.
      headers = SignalRelay::has_signal() ? Strings() : watch.headers(runner_);
    }
    const bool has_compiled = has_succeeded();
    const std::size_t printed_before = outcome.errors.size();
    BuildRecord record = judge(headers.value_or(Strings()));
    if (!has_compiled && outcome.errors.size() == printed_before && !SignalRelay::has_signal() &&
        !has(sources_of(command_), "-")) {
      const ChildResult again = runner_(preprocess_command(command_, {"-MF", "/dev/null"}), KeptOutput::standard_error);
      outcome.errors += explain_lacking_parts(step_.target, components_of_missing_headers(again.output), settings_);
    } else if (has_compiled && !headers && !has(sources_of(command_), "-")) {
      warn_of_blindness("the compiler has not listed its headers");
    }
    return record;
  }

  BuildRecord judge(Strings headers) {
    Inventory inventory(settings_.machine, settings_.request);
    // A compiler does not list what is inside a precompiled header.
    const BuildRecord precompiled = RecordStore(settings_).merged(precompiled_headers_for(command_, settings_.machine));
    append(headers, texts_of(precompiled.headers, [](const HeaderRead& header) { return header.file; }));
    HeaderFindings findings = check_headers(inventory, step_, all_where(headers, may_be_nvidias_header), {}, false);
    append(findings.failures, check_stale_inputs(inventory, precompiled.stale_inputs));
    used_components = findings.components;
    if (step_.is_judged && has_succeeded()) {
      report(findings.failures, inventory.notes);
    } else if (step_.is_judged) {
      warn(findings.failures);
    }
    return findings.record;
  }

  const BuildStep& step_;
  const BuildCommand& command_;
  const BuildSettings& settings_;
  const ToolRunner& runner_;
};

} // namespace

Outcome run_source_step(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings,
                        const ToolRunner& runner) {
  SourceStep sources(step, command, settings, runner);
  return step.kind == BuildStep::Kind::link ? sources.compile_and_link() : sources.compile();
}

Outcome judge_finished_compile(const BuildStep& step, const BuildCommand& command, const BuildSettings& settings,
                               const ToolRunner& runner) {
  return SourceStep(step, command, settings, runner).judge_afterwards();
}

} // namespace cuda_pathfinder::core
