#include "cli/cmake_command.hpp"

#include "cli/fetching_search.hpp"
#include "cli/write_files.hpp"
#include "cli/write_toolkit.hpp"
#include "platform/child_process.hpp"
#include "report/cmake_answer.hpp"
#include "select/host_python.hpp"

namespace cuda_pathfinder::core {

Request request_for_call(const CMakeRequest& from_cmake, const Machine& machine) {
  const CMakeCall& call = from_cmake.call;
  Request request = request_for(from_cmake.inputs, machine);
  request.for_cmake = true;
  request.fetch.offer = request.fetch.is_on ? FetchOffer::none : FetchOffer::cmake_option;
  request.made_stubs_directory = under(request.work_directory, "made");
  switch (call.caller) {
  case CMakeCall::Caller::package:
    if (request.components.empty() && call.loader_spellings.empty()) {
      request.components = default_components();
    }
    break;
  case CMakeCall::Caller::drop_in:
  case CMakeCall::Caller::drop_in_start:
  case CMakeCall::Caller::drop_in_end:
    ask_for_whole_toolkit(request, machine.target);
    break;
  case CMakeCall::Caller::missing_targets:
    request.one_install = true;
    break;
  case CMakeCall::Caller::find_module:
  case CMakeCall::Caller::python_module:
    break;
  }
  return request;
}

std::string answer_cmake_request(const std::string& request_file, Machine machine) {
  const CMakeRequest from_cmake = read_cmake_request(request_file);
  machine = machine_for(from_cmake.inputs, without_added_directories(machine, from_cmake.added_directories));
  machine.run = child_runner(default_child_time_limit);

  const std::unique_ptr<FindRun> search =
      search_and_fetch(machine, request_for_call(from_cmake, machine), "-- CudaPathfinder: ");
  FindRun& run = *search;
  if (run.fetch_failure) {
    return cmake_answer_that_stops(*run.fetch_failure, machine.target);
  }
  if (from_cmake.call.caller == CMakeCall::Caller::python_module) {
    return cmake_answer_about_python(
        check_host_python(run.inventory, run.resolution, from_cmake.call.loader_follows_host),
        directories_of_python(run.inventory, run.resolution), machine.target);
  }
  run.warn_about_old_driver();
  GeneratedFiles generated{run.request.work_directory, /*lasts_as_long_as_the_build=*/true};
  const auto plan_with = [&](bool may_make_tree) {
    return plan_for_cmake(run.inventory, run.resolution, run.plan, from_cmake.call, may_make_tree, generated);
  };
  CMakePlan plan = plan_with(/*may_make_tree=*/true);
  if (plan.directory && plan.directory->tree && !write_toolkit_tree(*plan.directory->tree, plan.directory->path)) {
    run.notes.add(note::CannotMakeTree{parent_of(plan.directory->path)});
    plan = plan_with(/*may_make_tree=*/false);
  }
  std::string lock_command;
  if (const FetchSettings& fetch = run.request.fetch; fetch.is_on && !fetch.lock_file.empty()) {
    const std::string draft = run.new_lock_file.empty() ? "" : generated.add("lock.txt", run.new_lock_file);
    lock_command = cmake_lock_file_command(fetch.lock_file, draft);
  }
  write_generated_files(generated);
  return cmake_answer(run.inventory, run.resolution, from_cmake.call, plan) + lock_command;
}

} // namespace cuda_pathfinder::core
