#include "cli/search_request.hpp"

#include "base/paths.hpp"
#include "base/usage_error.hpp"

namespace cuda_pathfinder::core {

std::string made_stubs_directory(const Request& request, const Machine& machine) {
  const std::string work = request.work_directory.empty() ? cache_directory(machine) : request.work_directory;
  return work.empty() ? "" : under(work, "made");
}

Request search_request(const CommandLine& line, const Machine& machine) {
  SearchInputs inputs = line.inputs;
  inputs.required = line.operands;
  inputs.named_compiler = machine.variable("CUDACXX");
  inputs.fetch = inputs.fetch.value_or(!is_false_in_cmake(machine.variable("CudaPathfinder_FETCH")));
  Request request = request_for(inputs, machine);
  request.fetch.offer = request.fetch.is_on ? FetchOffer::none : FetchOffer::command_line_flag;
  if (request.rpath == RpathMode::build) {
    throw UsageError("--rpath=BUILD needs CMake, which removes the run path when it installs. Write PIN or NONE.");
  }
  return request;
}

} // namespace cuda_pathfinder::core
