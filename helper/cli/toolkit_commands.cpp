#include "cli/toolkit_commands.hpp"

#include "base/usage_error.hpp"
#include "cli/commands.hpp"
#include "drop_in/cuda_toolkit.hpp"
#include "fetch/fetching_search.hpp"
#include "find/cache_directory.hpp"
#include "platform/process.hpp"
#include "run/run_command.hpp"
#include "run/whole_toolkit.hpp"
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
  if (request.work_directory.empty()) {
    request.work_directory = default_work_directory(machine, request);
  }
  request.made_stubs_directory = under(request.work_directory, "runs/made");
  return request;
}

} // namespace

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
    outcome.errors += write_tree_or_throw(tree, directory);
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
  const Request request = whole_toolkit_request(line, with_variables(machine, changes_to_leave_run(machine)));
  return run_with_cuda(line.program, request,
                       {{}, cmake_entries_for(line.inputs, request, machine), installed_cmake_package()}, machine);
}

} // namespace cuda_pathfinder::core
