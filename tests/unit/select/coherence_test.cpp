#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

const std::string cu13 = "@/venv/lib/python3.12/site-packages/nvidia/cu13";

} // namespace

TEST_CASE_METHOD(World, "the first source with any component decides the major, in any order of the request") {
  venv("venv", "12.9", "cudart crt cupti");
  toolkit("system/usr/local/cuda", "13.0");
  const std::string request = GENERATE("cupti nvrtc", "nvrtc cupti");
  find(request);
  CHECK(errors() == "nvrtc: libnvrtc.so.12 for CUDA 12 was not found in any wheel, conda environment or toolkit.\n"
                    "  The build uses CUDA 12 because CUPTI 12.9 from site-packages was found first.\n"
                    "  Not used: @/system/usr/local/cuda/lib64/libnvrtc.so.13 (CUDA 13.0).\n"
                    "  Fix: pip install \"nvidia-cuda-nvrtc-cu12==12.9.*\"\n"
                    "  Or:  build for CUDA 13 by configuring with -DCudaPathfinder_REQUIRE_CUDA=13");
  find(request + " --require-cuda 13");
  CHECK(result("cupti").main_file().source.label() == "default-root");
}

TEST_CASE_METHOD(World, "of two majors in one site the fuller wins, then the newer, each with its own headers") {
  venv("venv", "12.9");
  venv("venv", "13.0", "nvrtc");
  find("cupti nvrtc");
  CHECK(cuda().text() == "12.9");
  CHECK_THAT(result("nvrtc").include_directory(), has_text("cuda_nvrtc/include"));
  find("nvrtc");
  CHECK(includes("nvrtc") == cu13 + "/include");
}

TEST_CASE_METHOD(World, "a SONAME does not tell the major") {
  venv("venv", "13.0", "cudart crt");
  toolkit("a", "12.9");
  toolkit("b", "13.0");
  find("cudart nvvm --prefix-path @/a;@/b");
  CHECK(found("nvvm") == "CMAKE_PREFIX_PATH @/b/nvvm/lib64/libnvvm.so.4");
}

TEST_CASE_METHOD(World, "cuDNN is of the build's major, by its wheel's record") {
  const std::string site = "venv/lib/python3.12/site-packages/";
  venv("venv", "13.0");
  library(site + "nvidia/cu13/lib/libcublasLt.so.13");
  for (const char* name : {"libcudnn.so.9", "libcudnn_graph.so.9", "libcudnn_ops.so.9"}) {
    library(site + "nvidia/cudnn/lib/" + name);
  }
  file(site + "nvidia/cudnn/include/cudnn.h");
  const std::string size = std::to_string(Bytes::of_file(path(site + "nvidia/cudnn/lib/libcudnn.so.9")).size());
  file(site + "nvidia_cudnn_cu12-9.10.2.dist-info/RECORD", "nvidia/cudnn/lib/libcudnn.so.9,sha256=x," + size + "\n");
  file(site + "nvidia_cudnn_cu13-9.19.0.dist-info/RECORD", "nvidia/cudnn/lib/libcudnn.so.9,sha256=y,1\n");
  find("cudart cudnn");
  CHECK_THAT(errors(), has_text("nvidia/cudnn/lib/libcudnn.so.9 (CUDA 12)."));
  CHECK_THAT(errors(), has_text("--force-reinstall --no-deps \"nvidia-cudnn-cu13==9.19.0.*\""));
  remove(site + "nvidia_cudnn_cu12-9.10.2.dist-info");
  find("cudart cudnn");
  CHECK(result("cudnn").version() == "9.19.0");
  CHECK(result("cudnn").closure.companions.size() == 3); // its two parts, and NVRTC's builtins
}

TEST_CASE_METHOD(World, "a minor in CudaPathfinder_REQUIRE_CUDA passes over other minors") {
  toolkit("a", "12.9");
  toolkit("b", "12.8");
  find("cupti --prefix-path @/a;@/b --require-cuda 12.4...<12.9");
  CHECK(found("cupti") == "CMAKE_PREFIX_PATH @/b/extras/CUPTI/lib64/libcupti.so.12");
  find("cupti --prefix-path @/a;@/b --require-cuda 12.4");
  CHECK_THAT(errors(), has_text("pip install \"nvidia-cuda-cupti-cu12==12.4.*\" \"nvidia-cuda-runtime-cu12==12.4.*\" "
                                "\"nvidia-cuda-nvcc-cu12==12.4.*\""));
}

TEST_CASE_METHOD(World, "another install supplies headers only with the same major.minor") {
  venv("venv", "12.8", "cupti cudart");
  toolkit("system/usr/local/cuda", "13.0");
  find("cupti");
  CHECK(errors() ==
        "cupti: CUPTI 12.8 from site-packages needs the header crt/host_defines.h, which is not installed.\n"
        "  Not used: @/system/usr/local/cuda/include (CUDA 13.0).\n"
        "  Fix: pip install \"nvidia-cuda-nvcc-cu12==12.8.*\"");
  toolkit("near", "12.9");
  find("cupti --prefix-path @/near");
  CHECK_THAT(errors(), has_text("Not used: @/near/include (CUDA 12.9)."));
  find("cupti --prefix-path @/near --allow-mismatch");
  CHECK(errors().empty());
  CHECK_THAT(said(), has_text("is used with the header @/near/include/crt/host_defines.h, which is CUDA 12.9"));
  toolkit("same", "12.8");
  find("cupti --prefix-path @/near;@/same");
  CHECK(ends_with(includes("cupti"), " @/same/include"));
}

TEST_CASE_METHOD(World, "minors may differ in one directory, unless CUPTI is newer than the runtime headers") {
  venv("venv", "13.1", "cudart crt");
  venv("venv", "13.0", "nvrtc");
  const std::string release = GENERATE("13.0", "13.2");
  venv("venv", release, "cupti");
  find("cupti nvrtc");
  CHECK(result("nvrtc").version() == "13.0.85");
  if (release == "13.0") {
    CHECK(errors().empty());
    CHECK(cuda().text() == "13.1");
  } else {
    CHECK_THAT(errors(), has_text("CUPTI 13.2 from site-packages needs the runtime headers of CUDA 13.2 or later"));
    CHECK_THAT(errors(), has_text("Fix: pip install \"nvidia-cuda-runtime==13.2.*\""));
    find("cupti --allow-mismatch");
    CHECK(errors().empty());
  }
}

TEST_CASE_METHOD(World, "cuSOLVER brings what it needs, and nvJitLink must be new enough") {
  const std::string lib = "venv/lib/python3.12/site-packages/nvidia/cu13/lib/";
  const std::string release = GENERATE("13.0", "13.2");
  venv("venv", "13.1", "cudart crt cccl");
  venv("venv", release, "nvjitlink");
  library(lib + "libcusolver.so.12", {Arch::x86_64, "", {}, "$ORIGIN"});
  library(lib + "libcusparse.so.12", {Arch::x86_64, "", {"libnvJitLink.so.13", "__nvJitLinkCreate_13_1"}});
  library(lib + "libcublas.so.13");
  library(lib + "libcublasLt.so.13");
  for (const char* header : {"cusolverDn.h", "cusparse.h", "cublas.h"}) {
    file(lib + "../include/" + header);
  }
  find("cusolver");
  if (release == "13.0") {
    CHECK_THAT(errors(),
               has_text("needs nvJitLink 13.1 or later, but " + cu13 + "/lib/libnvJitLink.so.13 is CUDA 13.0"));
    CHECK_THAT(errors(), has_text("Fix: pip install \"nvidia-nvjitlink==13.1.*\""));
  } else {
    CHECK(replace_all(shorten(join(result("cusolver").loaded_files(), " ")), cu13 + "/lib/", "") ==
          "libcusolver.so.12 libcusparse.so.12 libnvJitLink.so.13 libcublas.so.13 libcublasLt.so.13");
    CHECK(plan("cusolver").needed_entries.size() == 4); // its RUNPATH would let LD_LIBRARY_PATH supply them
    CHECK(result("cublas").is_dependency);
  }
}

TEST_CASE_METHOD(World, "NVRTC needs the builtins of its own minor beside it") {
  conda("env", "13.1");
  toolkit("other", "13.1");
  set("CONDA_PREFIX", "@/env");
  set("LD_LIBRARY_PATH", "@/other/lib64");
  remove("env/targets/x86_64-linux/lib/libnvrtc-builtins.so.13.1");
  library("env/targets/x86_64-linux/lib/libnvrtc-builtins.so.13.0");
  find("nvrtc");
  CHECK(errors() ==
        "nvrtc: NVRTC 13.1 from conda opens libnvrtc-builtins.so.13.1 while it runs.\n"
        "  That file is missing from @/env/targets/x86_64-linux/lib.\n"
        "  Not used: @/other/lib64/libnvrtc-builtins.so.13.1 (part of another install).\n"
        "  Fix: conda install -c conda-forge --force-reinstall cuda-nvrtc-dev=13.1 cuda-nvrtc=13.1 cuda-version=13.1");
}

TEST_CASE_METHOD(World, "headers alone follow their library, or stand alone where there is none") {
  toolkit("a", "13.0");
  toolkit("b", "13.1");
  remove("a/extras/CUPTI/lib64");
  find("cupti_headers --prefix-path @/a;@/b");
  CHECK(shorten(result("cupti_headers").include_directory()) == "@/b/extras/CUPTI/include");
  CHECK(plan("cupti_headers").run_path.empty());
  find("cupti_headers --prefix-path @/a");
  CHECK(found("cupti_headers") == "CMAKE_PREFIX_PATH @/a/extras/CUPTI/include");
}

TEST_CASE_METHOD(World, "static libraries and header sets follow the chosen libraries") {
  toolkit("home", "13.1");
  toolkit("loaded", "13.0");
  for (const std::string root : {"home", "loaded"}) {
    file(root + "/lib64/libcudadevrt.a", "!<arch>\n");
  }
  set("CUDA_HOME", "@/home");
  set("LD_LIBRARY_PATH", "@/loaded/lib64");
  find("cudadevrt cccl cudart");
  CHECK(found("cudadevrt") == "system-search @/loaded/lib64/libcudadevrt.a");
  CHECK(found("cccl") == "system-search @/loaded/include/cccl");
  remove("loaded/include/cccl");
  find("cccl cudart");
  CHECK_THAT(errors(), has_text("Not used: @/home/include/cccl/cuda/std/version (CUDA 13.1)."));
}

TEST_CASE_METHOD(World, "a later call keeps the major and the files of the first") {
  toolkit("a", "12.9");
  toolkit("b", "13.0");
  toolkit("c", "12.9");
  REQUIRE_THAT(answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "cupti"}, {"CUDAToolkit_ROOT", "@/a"}}),
               has_text("CudaPathfinder_FOUND [[TRUE]]"));
  const std::string later = " --choice @/work/selection.txt";
  find("nvrtc --prefix-path @/b;@/a" + later);
  CHECK(found("nvrtc") == "CMAKE_PREFIX_PATH @/a/lib64/libnvrtc.so.12");
  find("cupti --prefix-path @/c" + later);
  CHECK(found("cupti") == "CUDAToolkit_ROOT @/a/extras/CUPTI/lib64/libcupti.so.12");
  CHECK_THAT(said(), has_text("an earlier find_package call selected @/a/extras"));
  find("cupti --toolkit-root @/c" + later);
  CHECK_THAT(errors(), has_text("Fix: set CUDAToolkit_ROOT before the first call."));
  find("nvrtc --require-cuda 13" + later);
  CHECK_THAT(errors(), has_text("but an earlier find_package call selected CUDA 12.9"));
}

TEST_CASE_METHOD(World, "a product decides the major where no toolkit component is found") {
  venv("venv", "12.9", "");
  toolkit("cuda", "13.0");
  library("venv/lib/python3.12/site-packages/nvidia/cublas/lib/libcublasLt.so.12");
  for (const char* name : {"libcublasLt.so.13", "libcudnn.so.9", "libcudnn_graph.so.9"}) {
    library(std::string("cuda/lib64/") + name);
  }
  file("cuda/include/cudnn.h");
  find("cudnn --optional nvprof --prefix-path @/cuda");
  CHECK(shorten(result("cudnn").closure.files.at(1)->file) == "@/cuda/lib64/libcublasLt.so.13");
}

TEST_CASE_METHOD(World, "a required minor also binds wheels that state none") {
  venv("venv", "12.9");
  find("cccl --require-cuda 12.8");
  CHECK_THAT(errors(), has_text("cuda/std/version (installed with the runtime of CUDA 12.9)."));
  CHECK_THAT(errors(),
             has_text("Fix: pip install \"cuda-toolkit[cccl]==12.8.*\" \"nvidia-cuda-runtime-cu12==12.8.*\""));
  library("venv/lib/python3.12/site-packages/nvidia/nccl/lib/libnccl.so.2");
  file("venv/lib/python3.12/site-packages/nvidia/nccl/include/nccl.h");
  find("nccl --require-cuda 12.8");
  CHECK_THAT(errors(), has_text("CUDA 12.8 was asked for, but"));
}

TEST_CASE_METHOD(World, "a record that was left behind does not speak for a file") {
  venv("venv", "13.0", "nvjitlink");
  const std::string site = "venv/lib/python3.12/site-packages/";
  const std::string size = std::to_string(Bytes::of_file(path(site + "nvidia/cu13/lib/libnvJitLink.so.13")).size());
  file(site + "nvidia_nvjitlink-13.0.85.dist-info/RECORD", "nvidia/cu13/lib/libnvJitLink.so.13,sha256=x," + size);
  file(site + "nvidia_nvjitlink-13.2.51.dist-info/RECORD");
  find("nvJitLink");
  CHECK(result("nvJitLink").version() == "13.0.85");
}

TEST_CASE_METHOD(World, "a component's root also supplies the rest of its package, and what that may use") {
  for (const std::string root : {"own", "system/opt/cuda"}) {
    toolkit(root, "13.0");
    library(root + "/lib64/libcublas.so.13");
    library(root + "/lib64/libcublasLt.so.13");
    file(root + "/include/cublas.h");
  }
  find("cublas --root cublas=@/own");
  CHECK(shorten(join(result("cublas").loaded_files(), " ")) ==
        "@/own/lib64/libcublas.so.13 @/own/lib64/libcublasLt.so.13 "
        "@/own/lib64/libnvrtc.so.13 @/own/lib64/libnvrtc-builtins.so.13.0");
}

TEST_CASE_METHOD(World, "a later call finds the headers that an earlier one took from another install") {
  put("cupti", "13.0", "a/lib", "a/include");
  toolkit("b", "13.0");
  REQUIRE_THAT(answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "cupti"}, {"CMAKE_PREFIX_PATH", "@/a;@/b"}}),
               has_text("CudaPathfinder_FOUND [[TRUE]]"));
  find_from_cmake({{"CudaPathfinder_FIND_COMPONENTS", "cupti"}, {"CALL_SELECTION_FILE", "@/work/selection.txt"}});
  CHECK(includes("cupti") == "@/a/include @/b/include @/b/include/cccl");
}
