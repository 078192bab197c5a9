// Runs the tools of one build step, and collects what the step prints and how it exits.
#pragma once

#include "base/outcome.hpp"
#include "build_check/build_settings.hpp"
#include "build_check/build_step.hpp"
#include "model/failure.hpp"
#include "model/notes.hpp"
#include "platform/child_process.hpp"

namespace cuda_pathfinder::core {

/// Runs a compiler or linker. Tests replace it.
using ToolRunner = std::function<ChildResult(const Strings& command, KeptOutput kept)>;

class StepRun {
public:
  /// The arguments must outlive this object.
  StepRun(const BuildStep& step, const BuildSettings& settings, const ToolRunner& runner)
      : outputs{settings.machine.absolute(step.output)}, step_(step), settings_(settings), runner_(runner) {}

  /// Returns whether it succeeded. If not, the step exits as the tool did.
  bool run_tool(const Strings& command, KeptOutput kept = KeptOutput::none);
  [[nodiscard]] bool has_succeeded() const { return outcome.status == ExitStatus::success; }

  /// Prints the failures. Unless the step only warns, they fail it and remove its outputs.
  void report(const std::vector<Failure>& failures, const Notes& notes);
  void warn(const std::vector<Failure>& failures);
  void warn_of_blindness(const std::string& reason);

  Outcome outcome;
  Strings outputs;
  Strings used_components; ///< those whose files it has used, from whichever install

private:
  const BuildStep& step_;
  const BuildSettings& settings_;
  const ToolRunner& runner_;
};

/// Removes an output, so that the next build does not take it for up to date and no user runs it. It may be /dev/null.
void remove_output(const std::string& file);

/// Gives this process the environment for a step's tools, and returns the settings' machine as it is then.
Machine prepare_for_tools(const BuildSettings& settings);

/// Set for the tools that a step runs, so that a wrapper among them does not judge the step again.
constexpr const char* launched_variable = "CUDA_PATHFINDER_IS_LAUNCHED";

/// Calls `run_step` with the real tools. If a signal or an exception ends it, `output` is removed.
Outcome with_real_tools(const std::string& output, const std::function<Outcome(const ToolRunner&)>& run_step);

} // namespace cuda_pathfinder::core
