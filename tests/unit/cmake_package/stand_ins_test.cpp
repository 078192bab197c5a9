#include "base/usage_error.hpp"
#include "cmake_package/stand_ins.hpp"
#include "support/catch.hpp"

using namespace cuda_pathfinder::core;

TEST_CASE("a stand-in links what our target links, by the names of FindCUDAToolkit") {
  const auto [name, arguments] = GENERATE(table<std::string, std::string>({
      {"cupti", "[[cupti.h]] CUDA::cupti cupti"},
      {"cupti_headers", "[[cupti.h]]"},
      {"cuda", "[[cuda.h]] CUDA::cuda_driver cuda"},
      {"profiler", "[[cuda_profiler_api.h]] CUDA::cudart cudart"},
      {"nvvm", "[[nvvm.h]] CUDA:: nvvm"},
  }));
  CHECK(stand_in_commands({name}) == "_cuda_pathfinder_stand_in(" + name + " " + arguments + ")\n");
}

TEST_CASE("a misspelled target has no stand-in") { CHECK_THROWS_AS(stand_in_commands({"cuptii"}), UsageError); }
