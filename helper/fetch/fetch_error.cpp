#include "fetch/fetch_error.hpp"

namespace cuda_pathfinder::core::fetch_error {

FetchError not_in_release(const std::string& project, const Version& release) {
  FetchError error("fetch_failed", {"NVIDIA's wheels of CUDA " + release.text() + " do not include " + project + "."},
                   {"ask for a newer release with CudaPathfinder_REQUIRE_CUDA (--require-cuda)."});
  error.is_failed_download = false;
  return error;
}

FetchError no_cache_directory() {
  return {"cache_not_writable",
          {"There is no cache directory for fetched wheels, since HOME is not set."},
          {move_the_cache}};
}

FetchError cache_not_writable(const std::string& directory, const std::string& system_error) {
  return {"cache_not_writable",
          {"The cache " + directory + " has to be changed, but cannot be written (" + system_error + ")."},
          {move_the_cache}};
}

FetchError cache_damaged(const std::string& package, const std::string& file, const FetchError* reason) {
  Strings sentences{"The cache's copy of " + package + " is damaged: " + printable(file) +
                    " is missing or has changed."};
  if (reason == nullptr) {
    return {"cache_damaged", sentences, {"cuda-pathfinder cache remove " + package}};
  }
  sentences.emplace_back("It could not be fetched again.");
  append(sentences, reason->failure.sentences);
  Strings advice{"restore the cache from a sound copy, with the times of its files, as `cp -a` or `tar` does."};
  append(advice, reason->failure.advice);
  return {"cache_damaged", sentences, advice};
}

} // namespace cuda_pathfinder::core::fetch_error
