#include "base/usage_error.hpp"
#include "cmake_package/stand_ins.hpp"
#include "support/catch.hpp"

using namespace cuda_pathfinder::core;

TEST_CASE("a stand-in links what our target links") {
  const auto [name, arguments] = GENERATE(table<std::string, std::string>({
      {"nvrtc", "[[nvrtc.h]] LIBRARY nvrtc"},
      {"cupti_headers", "[[cupti.h]]"},
      {"cuda", "[[cuda.h]] TARGET CUDA::cuda_driver"},
      {"profiler", "[[cuda_profiler_api.h]] LIBRARY cudart"},
  }));
  CHECK(stand_in_commands({name}, /*is_for_windows=*/false) ==
        "_cuda_pathfinder_stand_in(" + name + " " + arguments + ")\n");
}

TEST_CASE("the stand-in of a static library has its optional parts, and its platform's system libraries") {
  const std::string for_linux = stand_in_commands({"cupti_static"}, /*is_for_windows=*/false);
  CHECK(contains(for_linux, "OPTIONAL nvperf_host_static"));
  CHECK(contains(for_linux, "SYSTEM stdc++ SYSTEM m"));
  CHECK_FALSE(contains(stand_in_commands({"cupti_static"}, /*is_for_windows=*/true), "SYSTEM m"));
}

TEST_CASE("a misspelled target has no stand-in") {
  CHECK_THROWS_AS(stand_in_commands({"cuptii"}, /*is_for_windows=*/false), UsageError);
}
