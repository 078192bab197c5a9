#include "run/wrapped_step.hpp"

#include "build_check/header_check.hpp"
#include "build_check/header_list.hpp"
#include "build_check/launcher.hpp"
#include "build_check/missing_files.hpp"
#include "build_check/mixed_parts.hpp"
#include "build_check/record_store.hpp"
#include "platform/signal_relay.hpp"
#include "run/hard_coded.hpp"
#include "run/header_watch.hpp"
#include "run/linked_cuda.hpp"
#include "run/linker_words.hpp"
#include "run/other_nvcc.hpp"
#include "run/wrappers.hpp"

namespace cuda_pathfinder::core {
namespace {

Outcome run_untouched(const Strings& command) {
  const ChildFailure failure = become_command(command);
  return {ExitStatus::command_not_started, "",
          "CudaPathfinder: " + printable(command.front()) + " " + failure.what + ".\n"};
}

/// Our table of flags cannot have `-o<file>`, since nvcc has other options that start so.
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

/// A build that names no directory of CUDA expects it among the system's. GCC would move a directory that is named with
/// -I too behind the others.
void offer_headers(const BuildCommand& command, const BuildSettings& settings) {
  const std::string headers = under(settings.toolkit_directory, "include");
  if (names_cuda_headers(command) || command.has_flag(Flag::Meaning::no_system_headers) ||
      is_system_prefix(settings.toolkit_directory)) {
    return;
  }
  const auto add_last = [&](const std::string& name, const std::string& directories) {
    const std::string own = settings.machine.variable(name);
    set_environment_variable(name, own.empty() ? directories : own + ":" + directories);
  };
  // Each further directory slows every compile down, so CCCL's is there only for a project that names it.
  add_last("C_INCLUDE_PATH", headers);
  add_last("CPLUS_INCLUDE_PATH", has(settings.needs, "cccl") ? headers + ":" + under(headers, "cccl") : headers);
}

/// A command that compiles sources, and may link them too.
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

  /// The link must know the headers, so a command that is plainly for CUDA is asked for them first. Any other is run
  /// again if it turns out to have read some.
  Outcome compile_and_link() {
    BuildStep link = step_;
    if (links_cuda(command_, settings_)) {
      const std::optional<Strings> headers = ask_for_headers(command_, runner_);
      if (!headers && !has(sources_of(command_), "-")) {
        run_and_judge(); // to show why
        return outcome;
      }
      link.record_of_sources = judge(headers.value_or(Strings()));
    } else {
      link.record_of_sources = run_and_judge();
      if (!link.record_of_sources.uses_our_targets || has(sources_of(command_), "-")) {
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

/// The compiler that has started the linker was not one of our wrappers.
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

} // namespace

Outcome run_wrapped_step(const Strings& command, BuildSettings settings, const std::string& check) {
  Strings given = command;
  // nvcc's first call, which asks for the compiler's version, comes before it sets its variables.
  const bool is_for_nvcc = !settings.machine.variable("_HERE_").empty() || contains(join(given, " "), "/tmpxft_");
  if (is_for_nvcc && !settings.nvcc_host.empty() && is_one_of(name_of(given.front()), {"gcc", "g++", "cc", "c++"})) {
    given.front() = settings.nvcc_host;
  }
  settings.link_directories_by_compiler[given.front()] = {};
  const ToolKind kind = kind_of_tool(given.front(), settings.machine.target);
  if (kind == ToolKind::linker) {
    return run_wrapped_linker(given, settings, check);
  }
  settings.id_by_compiler[given.front()] = "";

  const BuildCommand as_given(given, settings);
  Strings led = with_twins_first(as_given, settings);
  if (!as_given.has_flag(Flag::Meaning::stops_before_link) && !as_given.has_flag(Flag::Meaning::language)) {
    append(led, arguments_for_prebuilt_libraries(as_given, settings));
  }
  const Strings words = led == as_given.words ? given : led;
  const Strings parsed = with_output_apart(led);
  const BuildCommand understood(parsed == led ? words : parsed, settings);
  const BuildStep step = step_of(understood, words, check);
  const bool has_sources = !sources_of(understood).empty();
  if (has_sources || kind == ToolKind::preprocessor) {
    offer_headers(understood, settings);
  }
  const bool is_link = step.kind == BuildStep::Kind::link;
  const auto is_question = [](const std::string& word) {
    return is_one_of(word, {"-###", "--version", "--help"}) || starts_with(word, "-print-") ||
           starts_with(word, "--print-");
  };
  if (!understood.is_complete || understood.has_flag(Flag::Meaning::only_lists_headers) || has_any(led, is_question) ||
      kind == ToolKind::preprocessor || (!has_sources && (!is_link || !links_cuda(understood, settings)))) {
    return run_untouched(words);
  }
  return with_real_tools(settings.machine.absolute(step.output), [&](const ToolRunner& runner) {
    if (!has_sources) {
      return launch(step, settings, runner);
    }
    SourceStep sources(step, understood, settings, runner);
    return is_link ? sources.compile_and_link() : sources.compile();
  });
}

} // namespace cuda_pathfinder::core
