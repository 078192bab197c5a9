#include "cli/cmake_command.hpp"

#include "cli/find_run.hpp"
#include "cli/write_files.hpp"
#include "platform/child_process.hpp"
#include "report/cmake_answer.hpp"

namespace cuda_pathfinder::core {

Request request_for_call(const CMakeRequest& from_cmake, const Machine& machine) {
  const CMakeCall& call = from_cmake.call;
  Request request = request_for(from_cmake.inputs, machine);
  request.for_cmake = true;
  request.made_stubs_directory = under(request.work_directory, "made");
  switch (call.caller) {
  case CMakeCall::Caller::package:
    if (request.components.empty() && call.loader_spellings.empty()) {
      request.components = default_components();
    }
    break;
  case CMakeCall::Caller::drop_in:
    request.components = components_for_drop_in();
    request.one_install = true;
    break;
  case CMakeCall::Caller::find_module:
    break;
  }
  return request;
}

std::string answer_cmake_request(const std::string& request_file, Machine machine) {
  const CMakeRequest from_cmake = read_cmake_request(request_file);
  machine = machine_for(from_cmake.inputs, machine);
  machine.run = child_runner(default_child_time_limit);

  const FindRun run(machine, request_for_call(from_cmake, machine));
  GeneratedFiles generated{run.request.work_directory, /*lasts_as_long_as_the_build=*/true};
  const CMakePlan plan = plan_for_cmake(run.inventory, run.resolution, run.plan, from_cmake.call, generated);
  write_generated_files(generated);
  return cmake_answer(run.inventory, run.resolution, from_cmake.call, plan);
}

} // namespace cuda_pathfinder::core
