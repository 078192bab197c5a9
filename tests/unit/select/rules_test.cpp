// Rules that no other test depends on. Each test fails when its rule is taken out of the helper.
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

struct RulesWorld : World {
  /// NCCL in `<root>/lib` and `<root>/include`. Its file name is the same for every CUDA major.
  void nccl(const std::string& root, const Strings& needed = {}) const {
    library(root + "/lib/libnccl.so.2", {Arch::x86_64, "", needed});
    file(root + "/include/nccl.h");
  }

  /// A library in `cuda/lib64` whose real file is named after its full version, with a link for its SONAME.
  void versioned_library(const std::string& soname, const std::string& real_name) const {
    library("cuda/lib64/" + real_name, {Arch::x86_64, soname});
    link("cuda/lib64/" + soname, real_name);
  }
};

} // namespace

TEST_CASE_METHOD(RulesWorld, "a header of another major beside the library is refused") {
  put("cudart", "13.0", "cuda/lib64", "");
  put("cudart crt", "12.9", "", "cuda/include");
  find("cudart --toolkit-root @/cuda");
  CHECK_THAT(errors(), has_text("@/cuda/include/cuda_runtime.h beside it is CUDA 12.9"));
}

TEST_CASE_METHOD(RulesWorld, "cuBLAS and cuBLASLt of two versions are refused") {
  toolkit("cuda", "13.0");
  file("cuda/include/cublas.h");
  versioned_library("libcublas.so.13", "libcublas.so.13.1.0.3");
  versioned_library("libcublasLt.so.13", "libcublasLt.so.13.2.0.9");
  find("cublas --toolkit-root @/cuda");
  CHECK_THAT(errors(), has_text("@/cuda/lib64/libcublas.so.13 is version 13.1, but @/cuda/lib64/libcublasLt.so.13"));
  CHECK_THAT(errors(), has_text("is version 13.2"));
}

TEST_CASE_METHOD(RulesWorld, "a dependency that only the file's DT_NEEDED names is followed") {
  toolkit("cuda", "13.0");
  library("cuda/lib64/libcurand.so.10", {Arch::x86_64, "", {"libcudart.so.13", "libc.so.6"}});
  file("cuda/include/curand.h");
  find("curand --toolkit-root @/cuda");
  CHECK(shorten(join(result("curand").loaded_files(), " ")) ==
        "@/cuda/lib64/libcurand.so.10 @/cuda/lib64/libcudart.so.13");
}

TEST_CASE_METHOD(RulesWorld, "two components that need two files of one name are refused") {
  toolkit("a", "13.0");
  toolkit("b", "13.0");
  find("cupti nvperf_host --root cupti=@/a --root nvperf_host=@/b");
  CHECK(result("cupti").found());
  CHECK_THAT(found("nvperf_host"), has_text("needs @/b/extras/CUPTI/lib64/libnvperf_host.so"));
  CHECK_THAT(found("nvperf_host"), has_text("another component needs @/a/extras/CUPTI/lib64/libnvperf_host.so"));
}

TEST_CASE_METHOD(RulesWorld, "a component's root supplies its dependencies from other packages") {
  for (const std::string root : {"own", "system/opt/cuda"}) {
    toolkit(root, "13.0", "cudart crt cccl nvjitlink");
    library(root + "/lib64/libcusparse.so.12");
    file(root + "/include/cusparse.h");
  }
  find("cusparse --root cusparse=@/own");
  CHECK(found("nvJitLink") == "component-root @/own/lib64/libnvJitLink.so.13");
}

TEST_CASE_METHOD(RulesWorld, "a component's root supplies optional dependencies, and those that only DT_NEEDED names") {
  for (const std::string root : {"own", "system/opt/cuda"}) {
    toolkit(root, "13.0", "cudart crt nvrtc nvjitlink profiler");
    library(root + "/lib64/libcufft.so.12", {Arch::x86_64, "", {"libcudart.so.13"}});
    file(root + "/include/cufft.h");
  }
  find("cufft --root cufft=@/own");
  CHECK(replace_all(shorten(join(result("cufft").loaded_files(), " ")), "@/own/lib64/", "") ==
        "libcufft.so.12 libcudart.so.13 libnvJitLink.so.13 libnvrtc.so.13 libnvrtc-builtins.so.13.0");
}

TEST_CASE_METHOD(RulesWorld, "a root that is not used does not move other components") {
  venv("venv", "12.9");
  toolkit("own", "12.4");
  const std::string request = GENERATE("--root profiler=@/own", "--root cudnn=@/own", "--root cufft=@/own",
                                       "--optional cufft --root cufft=@/own");
  find("cudart nvrtc " + request);
  CHECK(starts_with(found("cudart"), "site-packages @/venv/"));
  CHECK(starts_with(found("nvrtc"), "site-packages @/venv/"));
}

TEST_CASE_METHOD(RulesWorld, "the root of a header-only component supplies its library") {
  venv("venv", "12.9");
  toolkit("own", "12.8");
  find("profiler --root profiler=@/own");
  CHECK(found("profiler") == "component-root @/own/include");
  CHECK(shorten(result("profiler").library()) == "@/own/lib64/libcudart.so.12");
}

TEST_CASE_METHOD(RulesWorld, "a dependency whose headers are missing is linked, so it is reported") {
  toolkit("cuda", "13.0");
  library("cuda/lib64/libcufft.so.12");
  file("cuda/include/cufft.h");
  remove("cuda/include/nvrtc.h");
  find("cufft --toolkit-root @/cuda");
  CHECK(found("nvrtc") == "CUDAToolkit_ROOT @/cuda/lib64/libnvrtc.so.13");
  CHECK(includes("nvrtc").empty());
}

TEST_CASE_METHOD(RulesWorld, "building for another major is offered even if a stub was rejected first") {
  toolkit("old", "12.9");
  library("old/lib64/stubs/libcufft.so.12");
  library("system/opt/cuda/lib64/libcufft.so.12");
  set("LD_LIBRARY_PATH", "@/old/lib64/stubs");
  find("cudart cufft --prefix-path @/old");
  CHECK_THAT(errors(), has_text("Not used: @/old/lib64/stubs/libcufft.so.12 (a stub)."));
  CHECK_THAT(errors(), has_text("-DCudaPathfinder_REQUIRE_CUDA=13"));
}

TEST_CASE_METHOD(RulesWorld, "a library whose CUDA major is unknown is used with a warning") {
  toolkit("cuda", "13.0");
  nccl("nccl");
  find("cudart nccl --toolkit-root @/cuda --root nccl=@/nccl");
  CHECK(found("nccl") == "component-root @/nccl/lib/libnccl.so.2");
  CHECK_THAT(said(), has_text("It is unknown which CUDA major @/nccl/lib/libnccl.so.2 was built for"));
}

TEST_CASE_METHOD(RulesWorld, "a library whose minor is unknown is refused where a minor is required") {
  put("nvjitlink", "13.0", "cuda/lib64", "cuda/include");
  find("nvJitLink --toolkit-root @/cuda --require-cuda 13");
  CHECK(found("nvJitLink") == "CUDAToolkit_ROOT @/cuda/lib64/libnvJitLink.so.13");
  find("nvJitLink --toolkit-root @/cuda --require-cuda 13.0");
  CHECK_THAT(errors(), has_text("@/cuda/lib64/libnvJitLink.so.13 (its CUDA release is unknown)"));
}

TEST_CASE_METHOD(RulesWorld, "the name of an unpacked archive tells the CUDA major") {
  toolkit("cuda", "13.0");
  nccl("nccl-2.28_cuda12-archive");
  find("cudart nccl --toolkit-root @/cuda --root nccl=@/nccl-2.28_cuda12-archive");
  CHECK_THAT(errors(), has_text("Not used: @/nccl-2.28_cuda12-archive/lib/libnccl.so.2 (CUDA 12)."));
}

TEST_CASE_METHOD(RulesWorld, "a directory around an install tells the major only if it is named after the package") {
  const auto [root, major] = GENERATE(table<std::string, std::string>({
      {"app-cuda13/nccl-2.28_cuda12-archive", "12"},
      {"app_cuda13/hash-cuda12.9-nccl", "12"},
      {"nccl-2.28_cuda12/unpacked", "12"},
      {"app-cuda13/third_party", ""},
  }));
  nccl(root);
  find("nccl --root nccl=@/" + root);
  CHECK(cuda().first(1).text() == major);
}

TEST_CASE_METHOD(RulesWorld, "the libraries that a file needs tell its CUDA major") {
  toolkit("cuda", "13.0");
  nccl("nccl", {"libcudart.so.12"});
  find("cudart nccl --toolkit-root @/cuda --root nccl=@/nccl");
  CHECK_THAT(errors(), has_text("Not used: @/nccl/lib/libnccl.so.2 (CUDA 12)."));
}

TEST_CASE_METHOD(RulesWorld, "libraries are picked first, so a required header set follows an optional library") {
  put("cccl", "13.1", "", "headers/include");
  toolkit("cuda", "13.0");
  find("cccl --optional nvrtc --prefix-path @/headers;@/cuda");
  CHECK(found("cccl") == "CMAKE_PREFIX_PATH @/cuda/include/cccl");
}

TEST_CASE_METHOD(RulesWorld, "a header set's own root wins over the copy beside the library") {
  toolkit("a", "13.0");
  toolkit("b", "13.0");
  find("cudart --toolkit-root @/a --root crt=@/b");
  CHECK_THAT(includes("cudart"), has_text("@/a/include @/b/include"));
  find("cudart --toolkit-root @/a --root crt=@/nowhere");
  CHECK_THAT(errors(),
             has_text("needs the header crt/host_defines.h.\n  CudaPathfinder_crt_ROOT has no matching copy"));
}

TEST_CASE_METHOD(RulesWorld, "the companion of a library with a RUNPATH is named in the program's DT_NEEDED") {
  toolkit("cuda", "12.9");
  library("cuda/lib64/libnvrtc.so.12", {Arch::x86_64, "", {}, "$ORIGIN"});
  find("nvrtc --toolkit-root @/cuda");
  REQUIRE(plan("nvrtc").needed_entries.size() == 1);
  CHECK(shorten(plan("nvrtc").needed_entries.at(0).file) == "@/cuda/lib64/libnvrtc-builtins.so.12.9");
}

TEST_CASE_METHOD(RulesWorld, "a fix for CUDA 11 names no package that CUDA 11 lacks") {
  find("cusolver --require-cuda 11");
  CHECK_THAT(errors(), has_text("nvidia-cusparse-cu11"));
  CHECK_FALSE(contains(errors(), "nvjitlink"));
}

TEST_CASE_METHOD(RulesWorld, "each alternative follows the fix that it is an alternative to") {
  file("empty/README");
  find("nvrtc cusolver --require-cuda 12 --root nvrtc=@/empty");
  CHECK_THAT(errors(), has_text("with the installer that made it.\n  Or:  point CudaPathfinder_nvrtc_ROOT at"));
  CHECK_THAT(errors(), has_text("Or:  set CUDAToolkit_ROOT to a toolkit that has it."));
}
