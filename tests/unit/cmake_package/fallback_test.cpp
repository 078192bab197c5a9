#include "base/usage_error.hpp"
#include "cmake_package/fallback.hpp"
#include "support/catch.hpp"

using namespace cuda_pathfinder::core;

namespace {

ExportedPackage pinned_package(const Strings& passed_on, const Strings& linked_by_shared_libraries = {}) {
  return {passed_on, linked_by_shared_libraries, Version::parse("13.1"), /*is_pinned=*/true};
}

Fallback fallback_of(const ExportedPackage& package) { return fallback_for(package).value_or(Fallback()); }

} // namespace

TEST_CASE("a stand-in links what our target links") {
  const auto [name, arguments] = GENERATE(table<std::string, std::string>({
      {"nvrtc", "[[nvrtc.h]] LIBRARY nvrtc"},
      {"cupti_headers", "[[cupti.h]]"},
      {"cuda", "[[cuda.h]] TARGET CUDA::cuda_driver"},
      {"profiler", "[[cuda_profiler_api.h]] LIBRARY cudart"},
  }));
  CHECK(fallback_of(pinned_package({name})).stand_ins == "_cuda_pathfinder_stand_in(" + name + " " + arguments + ")\n");
}

TEST_CASE("the stand-in of a static library has its optional parts, and its platform's system libraries") {
  ExportedPackage package = pinned_package({"cupti_static"});
  CHECK(contains(fallback_of(package).stand_ins, "OPTIONAL nvperf_host_static"));
  CHECK(contains(fallback_of(package).stand_ins, "SYSTEM stdc++ SYSTEM m"));
  package.is_for_windows = true;
  CHECK_FALSE(contains(fallback_of(package).stand_ins, "SYSTEM m"));
}

TEST_CASE("a user links what a shared library loads, if the user gets its headers") {
  const auto [name, linked, arguments] = GENERATE(table<std::string, std::string, std::string>({
      {"nvrtc", "nvrtc", "[[nvrtc.h]] FORCED nvrtc LIBRARY nvrtc"},
      {"cupti_headers", "cupti", "[[cupti.h]] FORCED cupti"},
      {"cudart", "profiler", "[[cuda_runtime.h]] FORCED cudart LIBRARY cudart"},
      {"nvrtc", "cupti", "[[nvrtc.h]] LIBRARY nvrtc"},
      {"cupti_headers", "cupti_headers", "[[cupti.h]]"},
      {"cuda", "cuda", "[[cuda.h]] TARGET CUDA::cuda_driver"},
  }));
  ExportedPackage package = pinned_package({name}, {linked});
  CHECK(fallback_of(package).stand_ins == "_cuda_pathfinder_stand_in(" + name + " " + arguments + ")\n");
  package.is_for_windows = true;
  CHECK_FALSE(contains(fallback_of(package).stand_ins, "FORCED"));
}

TEST_CASE("what a forced library may need is forced too") {
  const std::string stand_ins = fallback_of(pinned_package({"cufft"}, {"cufft"})).stand_ins;
  CHECK(contains(stand_ins, "FORCED nvJitLink OPTIONAL nvJitLink"));
  CHECK(contains(stand_ins, "FORCED nvrtc OPTIONAL nvrtc"));
}

TEST_CASE("a later minor will do, unless a pinned library opens a file whose headers its user gets") {
  const std::string later = "^13[.]";
  ExportedPackage package = pinned_package({"cupti_headers"}, {"cupti_headers"});
  CHECK(fallback_of(package).version_pattern == "^13[.]1[.]");
  package.is_pinned = false;
  CHECK(fallback_of(package).version_pattern == later);

  CHECK(fallback_of(pinned_package({"cupti_headers"})).version_pattern == later);
  CHECK(fallback_of(pinned_package({"nvrtc"}, {"nvrtc", "cupti_headers"})).version_pattern == later);
  CHECK(fallback_of(pinned_package({"cupti_headers"}, {"cupti_headers", "cupti"})).version_pattern == later);
  CHECK(fallback_of(pinned_package({"cudart_headers"}, {"cudart_headers", "cudart_static"})).version_pattern == later);
  CHECK(fallback_of(pinned_package({"cuda_headers"}, {"cuda_headers"})).version_pattern == later);
}

TEST_CASE("no toolkit can stand in for the loader") { CHECK_FALSE(fallback_for(pinned_package({"cupti", "loader"}))); }

TEST_CASE("a misspelled target has no stand-in") {
  CHECK_THROWS_AS(fallback_for(pinned_package({"cuptii"})), UsageError);
}
