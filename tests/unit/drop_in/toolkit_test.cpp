// Stubs of the driver, the toolkit tree, and the choice of a compiler, on made-up installs.
#include "drop_in/project_toolkit.hpp"
#include "pin/driver_stub.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE("a stub has each name that a header can turn a call into") {
  const char* header = " * Call ::cuInComment() first.\r"
                       "#define cuCopy __CUDA_API_PTDS(cuCopy_v2)\r\n"
                       "    #define cuQuery\t__CUDA_API_PTSZ(cuQuery)\n"
                       "# define cuOld cuNew\n"
                       "typedef struct cuType cuType;\n"
                       "CUresult CUDAAPI cuInit (unsigned flags); int mycuOther(void); int cudaFree(void*);";
  CHECK(functions_in_header(header, "cu") ==
        Strings{"cuCopy_v2", "cuCopy_v2_ptds", "cuInit", "cuNew", "cuQuery", "cuQuery_ptsz"});
}

TEST_CASE_METHOD(World, "a stub is made only if the machine has neither a driver nor a stub") {
  venv("venv", "13.1");
  CHECK_THAT(run("find cuda --work-dir @/work"), has_text("@/work/made/"));
  const std::string directory = list_matching(path("work/made"), {Placeholder::any_text}).at(0);
  CHECK(read_binary(directory + "/stubs/libcuda.so").soname == "libcuda.so.1");
  CHECK_THAT(run("find cudart nvml --work-dir @/work"), has_text("pip install \"nvidia-nvml-dev==13.1.*"));

  library("driver/libcuda.so.1");
  set("LD_LIBRARY_PATH", "@/driver");
  CHECK_THAT(run("find cuda --work-dir @/work"), has_text("@/driver/libcuda.so.1"));
}

TEST_CASE_METHOD(World, "a tree stands for the install that it was made from") {
  venv("venv", "12.9");
  REQUIRE_THAT(run("toolkit @/tree"), has_text("@/tree has CUDA 12.9 from @/venv/"));
  machine.variables.erase("VIRTUAL_ENV");
  find("cupti --toolkit-root @/tree/targets/x86_64-linux");
  CHECK(found("cupti") == "CUDAToolkit_ROOT @/venv/lib/python3.12/site-packages/nvidia/cuda_cupti/lib/libcupti.so.12");
}

TEST_CASE_METHOD(World, "a tree that cannot be made leaves the rest of the answer as it is") {
  venv("venv", "12.9");
  file("work/toolkits");
  const std::string answer = answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "cupti"}});
  CHECK_THAT(answer, has_text("set(CudaPathfinder_TOOLKIT_DIR [[]]"));
  CHECK_THAT(answer, has_text("add_library(CudaPathfinder::cupti "));
  CHECK_THAT(answer, has_text("the build has no toolkit tree"));
}

TEST_CASE_METHOD(World, "only an nvcc of another release stops the CUDA language") {
  venv("venv", "13.1");
  const auto start_with = [&](const std::string& release) {
    toolkit("cuda" + release, release);
    program("cuda" + release + "/bin/nvcc", "");
    set("PATH", "@/cuda" + release + "/bin");
    return answer_to_cmake({{"CALL_FROM", "drop-in-start"}, {"CALL_PACKAGE", "start"}});
  };
  CHECK_FALSE(contains(start_with("13.1"), "has no compiler"));
  const std::string answer = start_with("13.0");
  CHECK_THAT(answer, has_text("_cuda_pathfinder_refusal [[  CudaPathfinder: CUDA 13.1 in "));
  CHECK_THAT(answer, has_text("would be compiled by @/cuda13.0/bin/nvcc (CUDA 13.0)"));
  CHECK_THAT(answer, has_text("pip install \"nvidia-cuda-nvcc==13.1.*\""));
}

TEST_CASE("a search does not see what an earlier call has added to the environment") {
  Machine machine;
  machine.variables = {{"PATH", "/cuda/bin:/bin::/cuda/bin"}, {"CMAKE_PREFIX_PATH", "/cuda"}};
  const Machine before = without_added_directories(machine, {"/cuda/bin", "/cuda"});
  CHECK(before.variable("PATH") == "/bin::/cuda/bin");
  CHECK(before.variable("CMAKE_PREFIX_PATH").empty());
}

TEST_CASE_METHOD(World, "a tree whose path would not stay text is refused by name") {
  venv("venv", "13.1");
  CHECK_THAT(run("toolkit @/a$b"), starts_with_text("0 "));
  CHECK_THAT(run("run --work-dir @/a:b -- true"), starts_with_text("1 ") && has_text("contains \":\""));
  program("venv/lib/python3.12/site-packages/nvidia/cu13/bin/nvcc", "");
  CHECK_THAT(run("toolkit @/a$b"), starts_with_text("1 ") && has_text("contains \"$\""));
  CHECK_THAT(run("run --work-dir '@/$(touch x)' -- true"), starts_with_text("1 ") && has_text("contains \"$\""));
  CHECK_THAT(answer_to_cmake({{"CALL_FROM", "drop-in-start"}, {"CALL_WORK_DIRECTORY", "@/a`b/work"}}),
             has_text("message(FATAL_ERROR") && has_text("contains \"`\""));
}
