#include "messages/run_terms.hpp"

#include "catalog/catalog.hpp"

namespace cuda_pathfinder::core {

std::string in_terms_of_run(std::string text) {
  std::vector<std::pair<std::string, std::string>> replacements{
      {" and CMAKE_CUDA_COMPILER", ""},
      {", and configure with --fresh.", "."},
      {"link the CudaPathfinder:: target, and ", ""},
      {"with --fresh, the drop-in and -D", "with -D"},
      {"with --fresh -D", "with -D"},
      {"configure with -D", "give cuda-pathfinder run -D"},
      {"configuring with -D", "giving cuda-pathfinder run -D"},
      {"set -D", "give cuda-pathfinder run -D"},
      {"CudaPathfinder_REQUIRE_CUDA (--require-cuda)", "--require-cuda"},
      {"CudaPathfinder_LOCK_FILE (--lock-file)", "--lock-file"},
      {"CudaPathfinder_LOCKED (--locked)", "--locked"},
      {"CudaPathfinder_FETCH (--fetch)", "--fetch"},
      {"by CudaPathfinder_REQUIRE_CUDA, or by a version in find_package", "with --require-cuda"},
      {" (--require-cuda)", ""},
      {" (--fetch)", ""},
      {"-DCUDAToolkit_ROOT=", "--toolkit-root "},
      {"-DCudaPathfinder_REQUIRE_CUDA=", "--require-cuda "},
      {"-DCudaPathfinder_FETCH=ON", "--fetch"}};
  for (const Component& component : catalog()) {
    const std::string name(component.name);
    replacements.emplace_back("-DCudaPathfinder_" + name + "_ROOT=", "--root " + name + "=");
  }
  for (const auto& [for_cmake, for_run] : replacements) {
    text = replace_all(text, for_cmake, for_run);
  }
  return text;
}

} // namespace cuda_pathfinder::core
