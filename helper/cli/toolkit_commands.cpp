#include "cli/toolkit_commands.hpp"

#include "base/usage_error.hpp"
#include "cli/commands.hpp"
#include "diagnose/find_output.hpp"
#include "drop_in/cuda_compiler.hpp"
#include "drop_in/cuda_toolkit.hpp"
#include "drop_in/write_toolkit.hpp"
#include "fetch/fetching_search.hpp"
#include "messages/failure_message.hpp"
#include "platform/process.hpp"
#include "select/path_rules.hpp"

namespace cuda_pathfinder::core {

Request whole_toolkit_request(CommandLine line, const Machine& machine) {
  if (machine.host.windows() || machine.target.windows()) {
    throw UsageError("`" + command_name(*line.command) + "` does not work for Windows.");
  }
  line.operands.clear();
  Request request = search_request(line, machine);
  ask_for_whole_toolkit(request, machine.target);
  if (request.work_directory.empty()) {
    request.work_directory = cache_directory(machine);
  }
  request.made_stubs_directory = under(request.work_directory, "runs/made");
  return request;
}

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


std::string installed_cmake_package() {
  const std::string directory = under(parent_of(parent_of(running_program())), "lib/cmake/CudaPathfinder");
  return is_file(under(directory, "CudaPathfinderConfig.cmake")) ? directory : "";
}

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

} // namespace cuda_pathfinder::core
