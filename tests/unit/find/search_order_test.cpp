#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE_METHOD(World, "each source wins over those after it") {
  for (const char* root : {"own", "named", "compiler", "prefix", "loader", "home", "canary", "system/usr/local/cuda"}) {
    toolkit(root, "13.0");
  }
  venv("venv", "13.0");
  conda("env", "13.0");
  program("compiler/bin/nvcc", "");
  set("CONDA_PREFIX", "@/env");
  set("CUDA_HOME", "@/home");
  set("LD_LIBRARY_PATH", "@/loader/extras/CUPTI/lib64:@/canary/lib64");
  const auto check = [&](const std::string& flags, const std::string& expected) {
    find("cupti " + flags);
    CHECK(found("cupti") == expected + "/libcupti.so.13");
  };
  const std::string from_prefix = " --prefix-path @/prefix";
  const std::string from_compiler = " --cuda-compiler @/compiler/bin/nvcc" + from_prefix;
  check("--root cupti=@/own --toolkit-root @/named" + from_compiler, "component-root @/own/extras/CUPTI/lib64");
  check("--toolkit-root @/named" + from_compiler, "CUDAToolkit_ROOT @/named/extras/CUPTI/lib64");
  check(from_compiler, "cuda-compiler @/compiler/extras/CUPTI/lib64");
  check(from_prefix, "site-packages @/venv/lib/python3.12/site-packages/nvidia/cu13/lib");
  set("VIRTUAL_ENV", "");
  check(from_prefix, "conda @/env/targets/x86_64-linux/lib");
  set("CONDA_PREFIX", "");
  check(from_prefix, "CMAKE_PREFIX_PATH @/prefix/extras/CUPTI/lib64");
  check("", "system-search @/loader/extras/CUPTI/lib64");
  set("LD_LIBRARY_PATH", "@/canary/lib64");
  check("", "CUDA_PATH @/home/extras/CUPTI/lib64");
  set("CUDA_HOME", "");
  check("", "system-ctk-root @/canary/extras/CUPTI/lib64");
  set("LD_LIBRARY_PATH", "");
  check("", "default-root @/system/usr/local/cuda/extras/CUPTI/lib64");
  set("PATH", "@/compiler/bin");
  check("", "default-root @/compiler/extras/CUPTI/lib64");
}

TEST_CASE_METHOD(World, "a root leaves no fall-back, also as an environment variable") {
  venv("venv", "13.0");
  toolkit("partial", "13.0", "cudart crt");
  set("CUDAToolkit_ROOT", "@/partial");
  find("cupti");
  CHECK_THAT(errors(), has_text("cupti: libcupti.so.13 is not in CUDAToolkit_ROOT (@/partial)."));
  set("CudaPathfinder_CUPTI_ROOT", "@/nowhere");
  find("cupti");
  CHECK_THAT(errors(), has_text("CudaPathfinder_CUPTI_ROOT is set to @/nowhere, which is not a directory."));
}

TEST_CASE_METHOD(World, "a product is sought past CUDAToolkit_ROOT, and in its own variable") {
  toolkit("cuda", "13.0");
  library("nccl/build/lib/libnccl.so.2", {Arch::x86_64, "", {"NCCL version 2.28.9+cuda13.0"}});
  file("nccl/build/include/nccl.h");
  set("NCCL_HOME", "@/nccl");
  find("nccl cudart --toolkit-root @/cuda");
  CHECK(found("nccl") == "NCCL_HOME @/nccl/build/lib/libnccl.so.2");
  CHECK(includes("nccl") == "@/nccl/build/include @/cuda/include @/cuda/include/cccl");
}

TEST_CASE_METHOD(World, "CudaPathfinder_SOURCES limits and orders the search") {
  venv("venv", "13.0");
  conda("env", "12.9");
  set("CONDA_PREFIX", "@/env");
  find("nvrtc --sources conda;site-packages");
  CHECK(found("nvrtc") == "conda @/env/targets/x86_64-linux/lib/libnvrtc.so.12");
  CHECK_THAT(said(), has_text("Using nvrtc from conda, not from VIRTUAL_ENV (@/venv, CUDA 13.0). To use VIRTUAL_ENV, "
                              "unset CudaPathfinder_SOURCES and set -DCUDAToolkit_ROOT=@/venv"));
  find("nvrtc --sources conda;site-packages;CUDAToolkit_ROOT --require-cuda 13");
  CHECK(result("nvrtc").main_file().source.label() == "site-packages");
  find("nvrtc --toolkit-root @/venv");
  CHECK(found("nvrtc") == "CUDAToolkit_ROOT @/venv/lib/python3.12/site-packages/nvidia/cu13/lib/libnvrtc.so.13");
  find("nvrtc --sources default-root");
  CHECK_THAT(
      errors(),
      has_text("CudaPathfinder_SOURCES limits the search to default-root.\n  Fix: install it in one of the places"));
}

TEST_CASE_METHOD(World, "CUDA_PATH wins over CUDA_HOME, and one line says so") {
  toolkit("a", "13.0");
  toolkit("b", "12.9");
  set("CUDA_PATH", "a/"); // relative
  set("CUDA_HOME", "@/b");
  find("nvrtc");
  CHECK(found("nvrtc") == "CUDA_PATH @/a/lib64/libnvrtc.so.13");
  CHECK(
      said() ==
      "Using nvrtc from CUDA_PATH, not from CUDA_HOME (@/b, CUDA 12.9). To use CUDA_HOME, set -DCUDAToolkit_ROOT=@/b");
}

TEST_CASE_METHOD(World, "empty variables name nothing, not the working directory") {
  toolkit(".", "13.0");
  for (const char* name :
       {"CUDA_PATH", "CUDA_HOME", "CONDA_PREFIX", "VIRTUAL_ENV", "CUDAToolkit_ROOT", "LD_LIBRARY_PATH", "PATH"}) {
    set(name, "");
  }
  set("CMAKE_PREFIX_PATH", "::");
  find("nvrtc");
  CHECK_THAT(errors(), has_text("nvrtc: libnvrtc.so.* was not found in any wheel, conda environment or toolkit"));
}

TEST_CASE_METHOD(World, "in a package build the host prefix wins over the build prefix") {
  conda("host", "12.9");
  conda("build", "12.9");
  set("CONDA_BUILD", "1");
  set("PREFIX", "@/host");
  set("BUILD_PREFIX", "@/build");
  set("CONDA_PREFIX", "@/build");
  remove("host/targets/x86_64-linux/include/crt");
  find("cupti");
  CHECK(found("cupti") == "conda @/host/targets/x86_64-linux/lib/libcupti.so.12");
  CHECK(includes("cupti") == "@/host/targets/x86_64-linux/include @/build/targets/x86_64-linux/include");
}

TEST_CASE_METHOD(World, "LD_PRELOAD decides the system's answer under any file name") {
  toolkit("a", "13.0");
  toolkit("b", "13.0");
  library("b/lib64/mine.so", {Arch::x86_64, "libcudart.so.13"});
  set("LD_LIBRARY_PATH", "@/a/lib64");
  set("LD_PRELOAD", "missing.so @/b/lib64/mine.so");
  find("cudart");
  CHECK(found("cudart") == "system-search @/b/lib64/mine.so");
}

TEST_CASE_METHOD(World, "a cross build never takes this machine's libraries") {
  venv("venv", "13.0");
  toolkit("host", "13.0");
  set("CUDA_HOME", "@/host");
  set("LD_LIBRARY_PATH", "@/host/lib64");
  const std::string flags = GENERATE("--cross", "--target linux-aarch64");
  find("nvrtc " + flags);
  CHECK_FALSE(result("nvrtc").found());

  machine.target.arch = flags == "--cross" ? Arch::x86_64 : Arch::aarch64;
  toolkit("system/usr/local/cuda", "13.0");
  find("nvrtc " + flags);
  CHECK(found("nvrtc") == "default-root @/system/usr/local/cuda/lib64/libnvrtc.so.13");
  CHECK(plan("nvrtc").run_path == Strings{"/usr/local/cuda/lib64"});

  wheels("wheels", "13.0");
  find("nvrtc --only-roots --find-root @/wheels " + flags);
  CHECK(found("nvrtc") == "CMAKE_PREFIX_PATH @/wheels/nvidia/cu13/lib/libnvrtc.so.13");
}
