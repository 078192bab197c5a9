#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE_METHOD(World, "CUDA 12's wheels give a directory for each package") {
  venv("venv", "12.9");
  find("cupti profiler_headers");
  const std::string nvidia = "@/venv/lib/python3.12/site-packages/nvidia/";
  CHECK(found("cupti") == "site-packages " + nvidia + "cuda_cupti/lib/libcupti.so.12");
  CHECK(replace_all(includes("cupti"), nvidia, "") ==
        "cuda_cupti/include cuda_runtime/include cuda_nvcc/include cuda_cccl/include");
  CHECK(result("cupti").version() == "12.9.85");
  CHECK(result("profiler_headers").closure.files.empty());
}

TEST_CASE_METHOD(World, "a directory made by pip --target needs no nvidia directory") {
  library("target/nvpl/lib/libnvpl_fftw.so.0");
  file("target/nvpl/include/nvpl_fftw.h");
  file("target/nvpl_fft-0.6.1.dist-info/RECORD");
  find("nvpl_fftw --prefix-path @/target");
  CHECK(found("nvpl_fftw") == "CMAKE_PREFIX_PATH @/target/nvpl/lib/libnvpl_fftw.so.0");
}

TEST_CASE_METHOD(World, "NVIDIA's debs keep CUPTI with the rest, and tell versions in version.json") {
  const std::string root = "system/usr/local/cuda-13.3";
  put("cudart crt cupti", "13.3", root + "/targets/x86_64-linux/lib", root + "/targets/x86_64-linux/include");
  link(root + "/lib64", "targets/x86_64-linux/lib");
  link("system/usr/local/cuda", "cuda-13.3");
  file(root + "/extras/CUPTI/doc/index.html");
  file(root + "/version.json", R"({"cuda": {"version": "13.3.1"}, "cuda_cupti": {"version": "13.3.75"}})");
  file("system/var/lib/dpkg/info/cuda-cudart-13-3.list");
  file("system/etc/ld.so.cache", made_up_ld_cache({"/usr/local/cuda/lib64/libcupti.so.13"}));
  find("cupti nvrtc");
  CHECK(found("cupti") == "system-search @/" + root + "/targets/x86_64-linux/lib/libcupti.so.13");
  CHECK(result("cupti").version() == "13.3.75");
  CHECK_THAT(errors(), has_text("Fix: sudo apt install cuda-nvrtc-dev-13-3"));
}

TEST_CASE_METHOD(World, "Debian's packages are found in /usr, which stays out of the run path") {
  put(usual, "11.8", "system/usr/lib/x86_64-linux-gnu", "system/usr/include");
  file("system/usr/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc");
  file("system/usr/lib/cuda/include/README");
  const std::string flags = GENERATE("", "--toolkit-root @/system/usr/lib/cuda");
  find("cupti nvrtc device " + flags);
  CHECK(shorten(result("cupti").library()) == "@/system/usr/lib/x86_64-linux-gnu/libcupti.so.11.8");
  CHECK(includes("cupti") == "@/system/usr/include");
  CHECK(shorten(result("device").path()) == "@/system/usr/lib/nvidia-cuda-toolkit/libdevice/libdevice.10.bc");
  CHECK(cuda().text() == "11.8");
  CHECK(plan("nvrtc").run_path.empty());
  CHECK(plan("nvrtc").needed_entries.at(1).recorded_name ==
        path("system/usr/lib/x86_64-linux-gnu/libnvrtc-builtins.so.11.8"));
}

TEST_CASE_METHOD(World, "Arch's /opt/cuda and Spack's prefix have the runfile's layout") {
  toolkit("system/opt/cuda", "13.0");
  find("cupti nvvm");
  CHECK(found("nvvm") == "default-root @/system/opt/cuda/nvvm/lib64/libnvvm.so.4");
  toolkit("spack/cuda-12.8.0-abcdef", "12.8");
  set("CUDA_HOME", "@/spack/cuda-12.8.0-abcdef");
  find("cupti");
  CHECK(includes("cupti") == "@/spack/cuda-12.8.0-abcdef/extras/CUPTI/include @/spack/cuda-12.8.0-abcdef/include");
}

TEST_CASE_METHOD(World, "Nix's outputs are one install as a list, and as a merged tree") {
  put("cudart crt", "12.9", "store/a-cudart/lib", "store/a-cudart/include");
  put("cupti", "12.9", "store/b-cupti-lib/lib", "store/c-cupti-include/include");
  set("CUDAToolkit_ROOT", "@/store/a-cudart;@/store/b-cupti-lib;@/store/c-cupti-include");
  find("cupti");
  CHECK(found("cupti") == "CUDAToolkit_ROOT @/store/b-cupti-lib/lib/libcupti.so.12");
  CHECK(includes("cupti") == "@/store/c-cupti-include/include @/store/a-cudart/include");

  put("cudart crt cupti", "12.9", "", "merged/include");
  link("merged/lib/libcupti.so.12", "@/store/b-cupti-lib/lib/libcupti.so.12");
  set("CUDAToolkit_ROOT", "");
  set("LD_LIBRARY_PATH", "@/merged/lib");
  find("cupti");
  CHECK(includes("cupti") == "@/merged/include");
  CHECK(shorten(result("cupti").closure.companions.at(0).file) == "@/store/b-cupti-lib/lib/libnvperf_host.so");
}

TEST_CASE_METHOD(World, "the HPC SDK's toolkits and math libraries go together by release") {
  for (const std::string release : {"12.9", "13.0"}) {
    toolkit("sdk/25.9/cuda/" + release, release);
    library("sdk/25.9/math_libs/" + release + "/lib64/libcurand.so.10");
    file("sdk/25.9/math_libs/" + release + "/include/curand.h");
  }
  program("sdk/25.9/compilers/bin/nvcc", "");
  set("PATH", "@/sdk/25.9/compilers/bin");
  find("cupti curand");
  CHECK(found("curand") == "default-root @/sdk/25.9/math_libs/13.0/lib64/libcurand.so.10");
  find("cupti curand --toolkit-root @/sdk/25.9/cuda --require-cuda 12");
  CHECK(found("cupti") == "CUDAToolkit_ROOT @/sdk/25.9/cuda/12.9/extras/CUPTI/lib64/libcupti.so.12");
  CHECK(includes("curand") == "@/sdk/25.9/math_libs/12.9/include @/sdk/25.9/cuda/12.9/include");
}

TEST_CASE_METHOD(World, "a root that links to one of several releases gives that one") {
  toolkit("sdk/cuda/12.9", "12.9");
  toolkit("sdk/cuda/13.0", "13.0");
  link("sdk/cuda/include", "12.9/include");
  link("sdk/cuda/lib64", "12.9/lib64");
  if (GENERATE(false, true)) {
    file("sdk/math_libs/13.0/include/curand.h");
  }
  find("cupti nvrtc --toolkit-root @/sdk/cuda");
  CHECK(found("nvrtc") == "CUDAToolkit_ROOT @/sdk/cuda/12.9/lib64/libnvrtc.so.12");
}

TEST_CASE_METHOD(World, "Arm servers and Jetson boards take their own targets directory") {
  put("nvrtc", "12.9", "cuda/targets/x86_64-linux/lib", "cuda/targets/x86_64-linux/include");
  machine.target.arch = Arch::aarch64;
  for (const std::string name : {"sbsa", "aarch64"}) {
    put("nvrtc", "12.9", "cuda/targets/" + name + "-linux/lib", "cuda/targets/" + name + "-linux/include");
  }
  find("nvrtc --toolkit-root @/cuda");
  CHECK(includes("nvrtc") == "@/cuda/targets/sbsa-linux/include");
  file("system/etc/nv_tegra_release");
  find("nvrtc --toolkit-root @/cuda");
  CHECK(found("nvrtc") == "CUDAToolkit_ROOT @/cuda/targets/aarch64-linux/lib/libnvrtc.so.12");
}

TEST_CASE_METHOD(World, "the driver comes from the loader or a stub, and gets no run path") {
  toolkit("cuda", "13.0");
  library("cuda/lib64/stubs/libcuda.so", {Arch::x86_64, "libcuda.so.1"});
  library("cuda/compat/libcuda.so.1");
  file("system/usr/lib/x86_64-linux-gnu/libcuda.so.1"); // as in a Jetson container
  find("cuda --toolkit-root @/cuda");
  CHECK(found("cuda") == "CUDAToolkit_ROOT @/cuda/lib64/stubs/libcuda.so");
  CHECK_THAT(said(), has_text("libcuda.so.1 (it is empty)"));
  CHECK(plan("cuda").run_path.empty());

  library("system/usr/lib/wsl/lib/libcuda.so.1");
  file("system/etc/ld.so.cache", made_up_ld_cache({"/usr/lib/wsl/lib/libcuda.so.1"}));
  find("cuda --toolkit-root @/cuda");
  CHECK(found("cuda") == "system-search @/system/usr/lib/wsl/lib/libcuda.so.1");
  CHECK(includes("cuda") == "@/cuda/include");
  CHECK(plan("cuda").run_path.empty());

  set("LD_LIBRARY_PATH", "@/cuda/compat");
  CHECK_THAT(run("doctor --toolkit-root @/cuda --format json"),
             has_text("Under WSL only @/system/usr/lib/wsl/lib/libcuda.so.1 reaches the GPU"));
}

TEST_CASE_METHOD(World, "a stub is never taken for a library") {
  toolkit("cuda", "13.0");
  library("cuda/lib64/stubs/libnvrtc.so.13");
  set("LD_LIBRARY_PATH", "@/cuda/lib64/stubs");
  set("CUDA_HOME", "@/cuda");
  find("nvrtc");
  CHECK(found("nvrtc") == "CUDA_PATH @/cuda/lib64/libnvrtc.so.13");
  CHECK(said() == "Skipped @/cuda/lib64/stubs/libnvrtc.so.13 (a stub).");
}

TEST_CASE_METHOD(World, "a component's root may be any usual directory of its install, or a flat one") {
  toolkit("cuda", "13.0");
  find("cupti --root cupti=@/cuda/extras/CUPTI");
  CHECK(includes("cupti") == "@/cuda/extras/CUPTI/include @/cuda/include @/cuda/include/cccl");
  put("cupti", "13.0", "flat", "flat");
  find("cupti --root cupti=@/flat --toolkit-root @/cuda");
  CHECK(found("cupti") == "component-root @/flat/libcupti.so.13");
  CHECK(includes("cupti") == "@/flat @/cuda/include @/cuda/include/cccl");
}

TEST_CASE_METHOD(World, "a product may have a directory for each major") {
  const std::string release = GENERATE("12.9", "13.0");
  const std::string major = release.substr(0, 2);
  toolkit("system/usr/local/cuda", release);
  library("system/usr/local/cuda/lib64/libcublasLt.so." + major);
  for (const std::string each : {"12", "13"}) {
    library("archive/lib/" + each + "/libcutensor.so.2");
    library("system/usr/lib/x86_64-linux-gnu/libcutensor/" + each + "/libcutensor.so.2");
    library("system/usr/lib/x86_64-linux-gnu/nvshmem/" + each + "/libnvshmem_host.so.3");
    file("system/usr/include/nvshmem_" + each + "/nvshmem.h");
  }
  file("archive/include/cutensor.h");
  file("system/usr/include/cutensor.h");

  find("cudart cutensor --root cutensor=@/archive");
  CHECK(found("cutensor") == "component-root @/archive/lib/" + major + "/libcutensor.so.2");
  find("cudart cutensor nvshmem_host");
  CHECK(found("cutensor") ==
        "default-root @/system/usr/lib/x86_64-linux-gnu/libcutensor/" + major + "/libcutensor.so.2");
  CHECK(found("nvshmem_host") ==
        "default-root @/system/usr/lib/x86_64-linux-gnu/nvshmem/" + major + "/libnvshmem_host.so.3");
  CHECK_THAT(includes("nvshmem_host"), has_text("@/system/usr/include/nvshmem_" + major));

  set("LD_LIBRARY_PATH", "@/archive/lib/" + major);
  find("cudart cutensor");
  CHECK(starts_with(includes("cutensor"), "@/archive/include"));
}

TEST_CASE_METHOD(World, "the cuDNN installer for Windows has a directory for each release") {
  machine.target.os = Os::windows;
  put("cudart crt", "12.9", "cuda/bin", "cuda/include");
  library("cuda/bin/cublasLt64_12.dll");
  for (const std::string release : {"12.9", "13.0"}) {
    library("cudnn/bin/" + release + "/cudnn64_9.dll");
    library("cudnn/bin/" + release + "/cudnn_graph64_9.dll");
    file("cudnn/include/" + release + "/cudnn.h");
  }
  find("cudart cudnn --toolkit-root @/cuda --root cudnn=@/cudnn");
  CHECK(found("cudnn") == "component-root @/cudnn/bin/12.9/cudnn64_9.dll");
  CHECK(starts_with(includes("cudnn"), "@/cudnn/include/12.9 "));
}

TEST_CASE_METHOD(World, "toolkits with a release in their name are searched last, the newest first") {
  for (const std::string release : {"12.4", "12.9", "13.0"}) {
    toolkit("system/usr/local/cuda-" + release, release);
  }
  find("cudart --require-cuda 12");
  CHECK(found("cudart") == "default-root @/system/usr/local/cuda-12.9/lib64/libcudart.so.12");
}

TEST_CASE_METHOD(World, "a root of links into a toolkit has all of that toolkit") {
  toolkit("cuda/12.9", "12.9");
  link("cuda/lib64", "12.9/lib64");
  link("cuda/include", "12.9/include");
  find("cupti --toolkit-root @/cuda");
  CHECK(found("cupti") == "CUDAToolkit_ROOT @/cuda/12.9/extras/CUPTI/lib64/libcupti.so.12");
}

TEST_CASE_METHOD(World, "Debian has its own places for the sanitizer and METIS") {
  put("cudart crt", "11.8", "system/usr/lib/x86_64-linux-gnu", "system/usr/include");
  library("system/usr/lib/nvidia-cuda-toolkit/compute-sanitizer/libsanitizer-public.so");
  file("system/usr/lib/nvidia-cuda-toolkit/compute-sanitizer/include/sanitizer.h");
  file("system/usr/lib/x86_64-linux-gnu/libmetis_static.a", "!<arch>\n");
  find("sanitizer cusolver_metis_static --toolkit-root @/system/usr");
  CHECK_THAT(found("sanitizer"), has_text("/compute-sanitizer/libsanitizer-public.so"));
  CHECK(found("cusolver_metis_static") == "CUDAToolkit_ROOT @/system/usr/lib/x86_64-linux-gnu/libmetis_static.a");
}

TEST_CASE_METHOD(World, "TensorRT is found in its archive") {
  toolkit("system/usr/local/cuda", "12.9");
  library("TensorRT-10.9/lib/libnvinfer.so.10");
  library("TensorRT-10.9/lib/libnvonnxparser.so.10", {Arch::x86_64, "", {"libnvinfer.so.10"}});
  file("TensorRT-10.9/include/NvInfer.h");
  file("TensorRT-10.9/include/NvOnnxParser.h");
  set("TENSORRT_ROOT", "@/TensorRT-10.9");
  find("cudart nvonnxparser");
  CHECK(found("nvinfer") == "TENSORRT_ROOT @/TensorRT-10.9/lib/libnvinfer.so.10");
  CHECK(found("nvonnxparser") == "TENSORRT_ROOT @/TensorRT-10.9/lib/libnvonnxparser.so.10");
}
