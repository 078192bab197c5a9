// The order of include directories and run paths, and what is done where no order serves.
#include "pin/link_inputs.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

struct TwoInstalls : World {
  void both(const std::string& a_packages, const std::string& b_release) const {
    put(a_packages, "13.0", "a/lib", "a/include");
    put("cudart crt cupti nvrtc", b_release, "b/lib", "b/include");
  }
  [[nodiscard]] std::string run_path(const std::string& name) const { return shorten(join(plan(name).run_path, " ")); }
};

} // namespace

TEST_CASE_METHOD(TwoInstalls, "each target carries the directories that must come before its own") {
  both("nvrtc", "13.1");
  find("cupti nvrtc --prefix-path @/a;@/b");
  CHECK(errors().empty());
  CHECK(run_path("cupti") == "@/a/lib @/b/lib");
  CHECK(run_path("nvrtc") == "@/a/lib");
  CHECK(shorten(join(plan("cupti").include_path, " ")) == "@/a/include @/b/include");
  CHECK(includes("cupti") == "@/b/include");
  CHECK(plan("nvrtc").needed_entries.empty());
}

TEST_CASE_METHOD(TwoInstalls, "where both hold both libraries, one is linked by its full path") {
  both("cudart crt cupti nvrtc", "13.0");
  find("cupti nvrtc --root cupti=@/a --root nvrtc=@/b");
  CHECK(errors().empty());
  CHECK(plan("cupti").needed_entries.empty());
  CHECK(shorten(plan("nvrtc").needed_entries.at(0).recorded_name) == "@/b/lib/libnvrtc.so.13");
  CHECK(shorten(plan("nvrtc").needed_entries.at(1).recorded_name) == "@/b/lib/libnvrtc-builtins.so.13.0");
  CHECK_THAT(said(), has_text("The compiler takes nvrtc.h from @/a/include, not @/b/include; both are CUDA 13.0."));
}

TEST_CASE_METHOD(TwoInstalls, "where both hold both headers of different releases, the later component is refused") {
  both("cudart crt cupti nvrtc", "13.1");
  find("cupti nvrtc --root cupti=@/a --root nvrtc=@/b");
  CHECK_THAT(
      errors(),
      has_text(
          "nvrtc: The compiler would read @/a/include/nvrtc.h (CUDA 13.0) instead of @/b/include/nvrtc.h (CUDA 13.1)"));
  find("nvrtc --optional cupti --root cupti=@/a --root nvrtc=@/b");
  CHECK(errors().empty());
  CHECK_FALSE(result("cupti").found());
}

TEST_CASE_METHOD(TwoInstalls,
                 "a copy earlier in the build's own paths is solved for libraries and refused for headers") {
  both("cudart crt cupti nvrtc", "13.1");
  find("cupti --toolkit-root @/a --flags -Wl,-rpath,@/b/lib");
  CHECK(shorten(plan("cupti").needed_entries.at(0).recorded_name) == "@/a/lib/libcupti.so.13");
  const auto [variable, value] = GENERATE(table<std::string, std::string>({
      {"CALL_FLAGS", "-I@/b/include"},
      {"CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES", "@/b/include"},
      {"CMAKE_C_IMPLICIT_INCLUDE_DIRECTORIES", "@/b/include;@/a/include"},
  }));
  find_from_cmake({{"CudaPathfinder_FIND_COMPONENTS", "cupti"}, {"CUDAToolkit_ROOT", "@/a"}, {variable, value}});
  CHECK_THAT(errors(),
             has_text("The compiler would read @/b/include/cupti.h (CUDA 13.1) instead of @/a/include/cupti.h"));
  CHECK(code("cupti") == "header_shadowed");
}

TEST_CASE_METHOD(TwoInstalls, "without pinning, a file that would shadow the choice is a warning") {
  both("nvrtc", "13.1");
  set("LD_LIBRARY_PATH", "@/b/lib");
  find("nvrtc --toolkit-root @/a --rpath none");
  CHECK(run_path("nvrtc").empty());
  CHECK_THAT(said(),
             has_text("the dynamic linker takes @/b/lib/libnvrtc.so.13 (LD_LIBRARY_PATH), not @/a/lib/libnvrtc.so.13"));
}

TEST_CASE_METHOD(World, "a file that is not named after its SONAME is recorded under its own name") {
  library("cuda/nvvm/lib64/libnvvm.so", {Arch::x86_64, "libnvvm.so.4"});
  file("cuda/nvvm/include/nvvm.h");
  find("nvvm --toolkit-root @/cuda");
  CHECK(plan("nvvm").needed_entries.at(0).recorded_name == "libnvvm.so");
}

TEST_CASE_METHOD(World, "a name that a run path or CMake cannot carry is refused") {
  const std::string name = GENERATE("a:b", "a,b", "$LIB", "a;b", "a[b", "$<b>", "a\nb");
  toolkit(name, "13.0");
  link("plain", name);
  const std::string output = run("find nvrtc --toolkit-root @/plain --format cmake --work-dir @/work");
  CHECK(output[0] == '1');
  CHECK_THAT(output, has_text("which cannot be used in"));
}

TEST_CASE_METHOD(World, "a companion is linked with the program, except into a module for a wheel") {
  toolkit("cuda", "13.0");
  find("nvrtc --toolkit-root @/cuda");
  GeneratedFiles generated{path("work")};
  CHECK(forced_link_inputs(plan("nvrtc"), machine.target, LinkStyle::pinned, generated) ==
        Strings{path("cuda/lib64/libnvrtc-builtins.so.13.0")});
  CHECK(forced_link_inputs(plan("nvrtc"), machine.target, LinkStyle::wheel, generated).empty());

  generated.lasts_as_long_as_the_build = true;
  const Strings inputs = forced_link_inputs(plan("nvrtc"), machine.target, LinkStyle::pinned, generated);
  Bytes anchor = Bytes::of_memory(generated.content_by_path.at(inputs.at(0)));
  CHECK(read_binary(anchor).soname == "libnvrtc-builtins.so.13.0");
}

TEST_CASE_METHOD(World, "a directory that has a stub under the driver's name stays out of the run path") {
  toolkit("cuda", "13.0");
  library("cuda/lib64/stubs/libcuda.so", {Arch::x86_64, "libcuda.so.1"});
  SECTION("as a link to the stub") { link("cuda/lib64/libcuda.so.1", "stubs/libcuda.so"); }
  SECTION("as a copy") { library("cuda/lib64/libcuda.so.1"); }
  SECTION("as a link to a file further below") {
    library("cuda/lib64/stubs/x86_64/libnvidia-ml.so", {Arch::x86_64, "libnvidia-ml.so.1"});
    link("cuda/lib64/libnvidia-ml.so.1", "stubs/x86_64/libnvidia-ml.so");
  }
  find("cudart --toolkit-root @/cuda");
  CHECK(plan("cudart").run_path.empty());
  CHECK(shorten(plan("cudart").needed_entries.at(0).recorded_name) == "@/cuda/lib64/libcudart.so.13");
  CHECK_THAT(answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "cudart"}, {"CUDAToolkit_ROOT", "@/cuda"}}),
             has_text("add_library(CudaPathfinder::cudart STATIC"));
}

TEST_CASE_METHOD(World, "a directory that has the real driver may be in the run path") {
  toolkit("cuda", "13.0");
  library("cuda/lib64/libcuda.so.580.65.06", {Arch::x86_64, "libcuda.so.1"});
  link("cuda/lib64/libcuda.so.1", "libcuda.so.580.65.06");
  find("cudart --toolkit-root @/cuda");
  CHECK(plan("cudart").run_path == Strings{path("cuda/lib64")});
}

TEST_CASE_METHOD(World, "a project's own CCCL may come first, but that of another toolkit may not") {
  toolkit("cuda", "13.0");
  toolkit("other", "13.1");
  file("project/third_party/cccl/cuda/std/version");
  find("cccl --toolkit-root @/cuda --flags -I@/project/third_party/cccl");
  CHECK(errors().empty());
  find("cccl --toolkit-root @/cuda --flags -I@/other/include/cccl");
  CHECK(code("cccl") == "header_shadowed");
}

TEST_CASE_METHOD(World, "a copy of cuda.h on its own tells its release") {
  file("vendored/include/cuda.h", "#define CUDA_VERSION 12040\n");
  find("cuda_headers --toolkit-root @/vendored");
  CHECK(result("cuda_headers").version() == "12.4");
}

TEST_CASE_METHOD(World, "a wheel's CCCL and a toolkit's are one release if their version headers agree") {
  venv("venv", "13.0", "cudart crt cccl nvrtc");
  toolkit("cuda", "13.0", "cudart crt cccl");
  library("cuda/lib64/libcublasLt.so.13");
  file("cuda/include/cublasLt.h");
  set("CUDA_HOME", "@/cuda");
  const std::string in_wheel = "venv/lib/python3.12/site-packages/nvidia/cu13/include/cccl";
  file(in_wheel + "/cuda/std/__cccl/version.h", "#define CCCL_VERSION 3000001\n");

  SECTION("the same") {
    file("cuda/include/cccl/cuda/std/__cccl/version.h", "#define CCCL_VERSION 3000001\n");
    find("cccl cublasLt");
    CHECK(found("cccl") == "site-packages @/" + in_wheel);
    CHECK(found("cublasLt") == "CUDA_PATH @/cuda/lib64/libcublasLt.so.13");
    CHECK_FALSE(contains(said(), "not from CUDA_HOME"));
  }
  SECTION("another") {
    file("cuda/include/cccl/cuda/std/__cccl/version.h", "#define CCCL_VERSION 3001000\n");
    find("cccl cublasLt");
    CHECK(code("cccl") == "headers_conflict");
    CHECK_THAT(errors(), has_text("Fix: pip install \"cuda-toolkit[cublas]==13.0.*\""));
    CHECK_THAT(run("doctor"), has_text("For cublasLt: The compiler"));
  }
}
