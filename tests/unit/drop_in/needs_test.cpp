// What a project is taken to need, and what is said if its CUDA lacks that.
#include "drop_in/mentions.hpp"
#include "drop_in/project_needs.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

namespace test {
namespace {

std::string owner_of_header(const std::string& header) {
  const Component* component = component_with_header(header);
  return component != nullptr ? std::string(component->package->name) : "";
}

TEST_CASE("a header leads to its package") {
  for (const auto& [header, package] : Variables{{"cublas_v2.h", "cublas"},
                                                 {"cuda/atomic", "cccl"},
                                                 {"cusolverSp.h", "cusolver"},
                                                 {"curand_kernel.h", "curand"},
                                                 {"cusparseLt.h", "cusparselt"},
                                                 {"cusparse_v2.h", "cusparse"},
                                                 {"nppi_filtering_functions.h", "npp"},
                                                 {"nvperf_cuda_host.h", "cupti"},
                                                 {"nvtx3/nvtx3.hpp", "nvtx"},
                                                 {"nvToolsExtCuda.h", "nvtx"},
                                                 {"thrust/sort.h", "cccl"},
                                                 {"nvml.h", "nvml"},
                                                 {"cuda_fp16.h", "cccl"},
                                                 {"cuda_runtime.h", ""},
                                                 {"cutlass/cutlass.h", ""},
                                                 {"CL/cl.h", ""},
                                                 {"sanitizer/asan_interface.h", ""},
                                                 {"curl/curl.h", ""}}) {
    CAPTURE(header);
    CHECK(owner_of_header(header) == package);
  }
}

TEST_CASE("includes are found however they are typed") {
  CHECK(includes_in_source("\xEF\xBB\xBF#include<a.h>\r\n  #\tinclude \"b.h\" // c\r#if __has_include(<d.h>)\n"
                           "// we include <e.h>\n#include NAME\n#include") == Strings{"<a.h", "\"b.h", "<d.h"});
}

TEST_CASE("a script names components in many ways") {
  for (const char* line : {"LIBS=-lcublas", "CUDA::cublas", "${CUDA_CUBLAS_LIBRARIES}", "find_library(B cublas)",
                           "cargo:rustc-link-lib=dylib=cublas", "libraries=['cublas']", "--with-libcublas\r\n"}) {
    CAPTURE(line);
    CHECK(components_in_script(line) == Strings{"cublas"});
  }
  CHECK(components_in_script("-lnvidia-ml libnccl_static.a") == Strings{"nvml", "nccl", "nccl_static"});
  CHECK(components_in_script("  # needs cudnn\n-fsanitize=address sanitizer profiler OpenCL -lcudart nvcc").empty());
}

TEST_CASE_METHOD(World, "only a project's own files count") {
  file("p/Makefile", "LIBS = -lnvrtc");
  file("p/src/deep/a.cu", "#include <nccl.h>\n#include \"cublas_helper.h\"");
  file("p/src/cublas_helper.h");
  for (const char* other : {".git", "env/lib", "build/x", "cuda/include"}) {
    file(std::string("p/") + other + "/a.h", "#include <cudnn.h>");
  }
  file("p/env/pyvenv.cfg");
  file("p/build/CMakeCache.txt");
  file("p/cuda/include/cuda_runtime_api.h");
  file("p/README.md", "cufft");
  link("p/src/loop", "..");
  const ProjectNeeds needs = scan_project({path("p")});
  CHECK(needs.names == Strings{"nccl", "nvrtc"});
  CHECK(needs.has_cuda_sources);

  // A directory that is no project, such as the user's home, is not read with all below it.
  file("b.c", "#include <cupti.h>");
  CHECK(scan_project({path("")}).names == Strings{"cupti"});
}

TEST_CASE_METHOD(World, "the drop-in names what the install lacks in one command") {
  venv("env", "13.1", "cudart crt cccl");
  file("p/CMakeLists.txt", "find_library(A nvrtc)\nfind_library(B cudnn)\nfind_library(C nccl_static)");
  CHECK_THAT(answer_to_cmake({{"CALL_FROM", "drop-in-start"}, {"CMAKE_SOURCE_DIR", "@/p"}}),
             has_text("mentions cuDNN, NCCL and NVRTC") && has_text("nvidia-cudnn-cu13") &&
                 has_text("nvidia-cuda-nvrtc==13.1.*") && has_text("libnccl_static.a"));
}

} // namespace
} // namespace test
