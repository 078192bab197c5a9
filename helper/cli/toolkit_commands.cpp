#include "cli/toolkit_commands.hpp"

#include "base/usage_error.hpp"
#include "cli/commands.hpp"
#include "diagnose/find_output.hpp"
#include "drop_in/cuda_compiler.hpp"
#include "drop_in/cuda_toolkit.hpp"
#include "drop_in/project_toolkit.hpp"
#include "drop_in/write_toolkit.hpp"
#include "fetch/fetching_search.hpp"
#include "messages/failure_message.hpp"
#include "platform/child_process.hpp"
#include "select/path_rules.hpp"

namespace cuda_pathfinder::core {
namespace {

Request whole_toolkit_request(CommandLine line, const Machine& machine) {
  if (machine.host.windows() || machine.target.windows()) {
    throw UsageError("`" + command_name(*line.command) + "` does not work for Windows.");
  }
  line.operands.clear();
  Request request = search_request(line, machine);
  ask_for_whole_toolkit(request, machine.target);
  // The tree has stubs of its own, so those of the selection are never written.
  request.made_stubs_directory = "made";
  return request;
}

/// What the user should know about the search: why it failed, or its warnings.
std::string search_messages(FindRun& run) {
  const Platform& target = run.machine.target;
  std::vector<NamedFailure> failures = run.resolution.required_failures();
  if (run.fetch_failure) {
    return as_lines(failure_message({{"cuda-pathfinder", &*run.fetch_failure}}, target));
  }
  const std::optional<Failure> compiler = check_cuda_compiler(run.inventory, run.resolution);
  const std::string about_compiler = compiler ? as_lines(failure_message({{"nvcc", &*compiler}}, target)) : "";
  if (!failures.empty()) {
    return about_compiler + as_lines(failure_message(failures, target));
  }
  run.warn_about_old_driver();
  return notes_as_text(run.notes) + (compiler ? "warning: " + about_compiler : "");
}

std::string note_of_tree(const ToolkitTree& tree) { return tree.note.empty() ? "" : "note: " + tree.note + "\n"; }

void write_tree_or_throw(const ToolkitTree& tree, const std::string& directory) {
  if (!write_toolkit_tree(tree, directory)) {
    throw std::runtime_error("Cannot make the toolkit tree " + directory +
                             ". Check that it can be written, on a file system that has symbolic links. "
                             "For `run`, --work-dir names another place.");
  }
}

} // namespace

Outcome run_toolkit_command(const CommandLine& line, const Machine& machine) {
  if (line.operands.size() != 1) {
    throw UsageError("`toolkit` takes one directory.");
  }
  const std::unique_ptr<FindRun> search = search_for_command(machine, whole_toolkit_request(line, machine));
  FindRun& run = *search;
  Outcome outcome{ExitStatus::not_found, "", search_messages(run)};
  if (const Artifact* runtime = run.resolution.file_of("cudart"); run.resolution.has_all_required()) {
    const std::string directory = real_path(machine.absolute(line.operands.front()));
    if (const std::optional<Failure> failure = check_path(directory, PathUse::nvcc);
        failure && run.resolution.file_of("nvcc") != nullptr) {
      return outcome_of({{"cuda-pathfinder", &*failure}}, machine.target);
    }
    const ToolkitTree tree = tree_for(run.inventory, run.resolution);
    write_tree_or_throw(tree, directory);
    outcome.errors += note_of_tree(tree);
    outcome.status = ExitStatus::success;
    outcome.output =
        printable(directory + " has CUDA " + runtime->cuda.text() + " from " + runtime->install->root()) + ".\n";
  }
  return outcome;
}

Outcome run_with_toolkit(const CommandLine& line, const Machine& machine) {
  if (line.program.empty() || !line.operands.empty()) {
    throw UsageError("`run` takes a command after `--`, as in: cuda-pathfinder run -- make");
  }
  Request request = whole_toolkit_request(line, machine);
  if (request.work_directory.empty()) {
    request.work_directory = cache_directory(machine);
  }
  const std::unique_ptr<FindRun> search = search_for_command(machine, request);
  FindRun& run = *search;
  const BuildPlan plan = plan_build(run.inventory, run.resolution);
  std::string messages = search_messages(run);
  if (!run.resolution.has_all_required()) {
    return {ExitStatus::not_found, "", messages};
  }
  const std::optional<ToolkitDirectory> directory =
      plan_toolkit_directory(run.inventory, run.resolution, request.work_directory);
  if (!directory) {
    throw UsageError("There is no cache directory for the toolkit tree. Name one with --work-dir.");
  }
  if (const std::optional<Failure> failure = check_toolkit_path(*directory)) {
    return outcome_of({{"cuda-pathfinder", &*failure}}, machine.target);
  }
  if (directory->tree) {
    write_tree_or_throw(*directory->tree, directory->path);
    messages += note_of_tree(*directory->tree);
  }
  for (const auto& [name, value] : command_environment(run, plan, *directory)) {
    set_environment_variable(name, value);
  }
  static_cast<void>(std::fputs(messages.c_str(), stderr));
  const ChildFailure failure = become_command(line.program);
  return {ExitStatus::command_not_started, "",
          "cuda-pathfinder: " + printable(line.program.front()) + " " + failure.what + ".\n"};
}

} // namespace cuda_pathfinder::core
