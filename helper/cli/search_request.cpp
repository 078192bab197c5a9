#include "cli/search_request.hpp"

#include "cli/usage_error.hpp"

namespace cuda_pathfinder::core {

std::string default_work_directory(const Machine& machine) {
  std::string cache = machine.path_variable(machine.host.windows() ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
  if (const std::string home = machine.path_variable("HOME"); cache.empty() && !home.empty()) {
    cache = under(home, ".cache");
  }
  return cache.empty() ? "" : under(cache, "cuda-pathfinder");
}

std::string made_stubs_directory(const Request& request, const Machine& machine) {
  const std::string work = request.work_directory.empty() ? default_work_directory(machine) : request.work_directory;
  return work.empty() ? "" : under(work, "made");
}

Request search_request(const CommandLine& line, const Machine& machine) {
  SearchInputs inputs = line.inputs;
  inputs.required = line.operands;
  inputs.named_compiler = machine.variable("CUDACXX");
  Request request = request_for(inputs, machine);
  if (request.rpath == RpathMode::build) {
    throw UsageError("--rpath=BUILD needs CMake, which removes the run path when it installs. Write PIN or NONE.");
  }
  return request;
}

} // namespace cuda_pathfinder::core
