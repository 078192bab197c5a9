#include "run/wrapped_step.hpp"

#include "build_check/launcher.hpp"
#include "run/hard_coded.hpp"
#include "run/header_watch.hpp"
#include "run/linked_cuda.hpp"
#include "run/source_step.hpp"
#include "run/unwrapped_compiler.hpp"
#include "run/wrapped_command.hpp"
#include "run/wrappers.hpp"

namespace cuda_pathfinder::core {
namespace {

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

} // namespace

Outcome run_wrapped_step(const Strings& command, BuildSettings settings, const std::string& check) {
  Strings given = command;
  // nvcc's first call, which asks for the compiler's version, comes before it sets its variables.
  const bool is_for_nvcc = !settings.machine.variable("_HERE_").empty() || contains(join(given, " "), "/tmpxft_");
  if (is_for_nvcc && !settings.nvcc_host.empty() && is_one_of(name_of(given.front()), {"gcc", "g++", "cc", "c++"})) {
    given.front() = settings.nvcc_host;
  }
  const ToolKind kind = kind_of_tool(given.front(), settings.machine.target);
  if (kind == ToolKind::assembler) {
    return run_wrapped_assembler(given, settings, check);
  }
  if (kind == ToolKind::linker) {
    return run_wrapped_linker(given, settings, check);
  }
  settings.link_directories_by_compiler[given.front()] = {};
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
      kind == ToolKind::preprocessor || (!has_sources && !is_link)) {
    return run_untouched(words);
  }
  const bool is_other_link = !has_sources && !links_cuda(understood, settings);
  if (is_other_link && !settings.opens_libraries) {
    return run_untouched(words);
  }
  return with_real_tools(settings.machine.absolute(step.output), [&](const ToolRunner& runner) {
    if (is_other_link) {
      return link_and_pin_opened_libraries(step, understood, settings, runner);
    }
    if (!has_sources) {
      return launch(step, settings, runner);
    }
    return run_source_step(step, understood, settings, runner);
  });
}

} // namespace cuda_pathfinder::core
