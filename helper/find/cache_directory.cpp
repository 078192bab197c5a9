#include "find/cache_directory.hpp"

#include "base/directory_trees.hpp"
#include "base/paths.hpp"
#include "platform/file_status.hpp"

namespace cuda_pathfinder::core {
namespace {

std::string default_cache_directory(const Machine& machine) {
  std::string cache = machine.path_variable(machine.host.windows() ? "LOCALAPPDATA" : "XDG_CACHE_HOME");
  if (const std::string home = machine.path_variable("HOME"); cache.empty() && !home.empty()) {
    cache = under(home, ".cache");
  }
  return cache.empty() ? "" : under(cache, "cuda-pathfinder");
}

} // namespace

std::string cache_directory(const Machine& machine) {
  const std::string named = machine.path_variable("CUDA_PATHFINDER_CACHE_DIR");
  return named.empty() ? default_cache_directory(machine) : named;
}

std::string writable_cache_directory(const Machine& machine, const Request& request) {
  for (const std::string& directory : {request.fetch.cache, default_cache_directory(machine), request.work_directory}) {
    if (can_write_in(directory)) {
      return directory;
    }
  }
  const std::string temporary =
      private_temporary_directory("cuda-pathfinder-of-" + digest(machine.variable("USER") + machine.variable("HOME")));
  // Programs load libraries from it, so it must not be one that another user has prepared.
  const std::optional<FileStatus> status = file_status(temporary);
  return status && status->is_users_own ? temporary : "";
}

std::string default_work_directory(const Machine& machine, const Request& request) {
  return request.fetch.is_on ? writable_cache_directory(machine, request) : cache_directory(machine);
}

} // namespace cuda_pathfinder::core
