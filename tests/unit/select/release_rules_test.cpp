// The rules between producers and consumers, companions, and the driver.
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

struct ReleaseWorld : World {
  static constexpr const char* site = "venv/lib/python3.12/site-packages";

  void nvcc_wheels(const std::string& nvcc, const std::string& nvvm) const {
    program(under(site, "nvidia/cu13/bin/nvcc"), "");
    file(under(site, "nvidia/cu13/nvvm/libdevice/libdevice.10.bc"));
    file(under(site, "nvidia_cuda_nvcc-" + nvcc + ".1.dist-info/RECORD"));
    file(under(site, "nvidia_nvvm-" + nvvm + ".1.dist-info/RECORD"));
  }

  void driver(const std::string& directory, const std::string& version) {
    library(directory + "/libcuda.so." + version, {Arch::x86_64, "libcuda.so.1"});
    link(directory + "/libcuda.so.1", "libcuda.so." + version);
    set("LD_LIBRARY_PATH", "@/" + directory);
  }

  /// A cuDNN that names the parts in `opens`, and has those in `parts`.
  void cudnn(const std::string& root, const std::string& version, const Strings& parts, const Strings& opens) const {
    for (const std::string& part : parts) {
      const std::string soname = "libcudnn" + part + ".so.9";
      library(under(root, "lib/").append(soname).append(version), {Arch::x86_64, soname, {}, "", opens});
      link(under(root, "lib/" + soname), soname + version);
    }
    file(root + "/include/cudnn.h");
  }
};

} // namespace

TEST_CASE_METHOD(ReleaseWorld, "nvJitLink is at least as new as NVRTC, and the fix goes to the install that lacks it") {
  toolkit("system/usr/local/cuda", "13.0", "cudart crt nvjitlink");
  venv("venv", "13.2", "cudart crt nvrtc");
  find("nvrtc nvJitLink");
  CHECK(code("nvJitLink") == "consumer_too_old");
  CHECK_THAT(errors(),
             has_text("nvJitLink 13.0 from default-root cannot read the PTX and LTO code of the newer NVRTC"));
  CHECK_THAT(errors(), has_text("Fix: pip install \"nvidia-nvjitlink==13.2.*\""));
  find("nvrtc nvJitLink --allow-mismatch");
  CHECK(found("nvJitLink") == "default-root @/system/usr/local/cuda/lib64/libnvJitLink.so.13");
  CHECK_THAT(said(), has_text("CudaPathfinder_ALLOW_MISMATCH allows this."));
  wheels(site, "13.5", "nvjitlink");
  find("nvrtc nvJitLink");
  CHECK(errors().empty());
}

TEST_CASE_METHOD(ReleaseWorld, "nvJitLink is at least as new as nvcc") {
  venv("venv", "13.0", "cudart crt nvjitlink");
  nvcc_wheels("13.2", "13.2");
  find("nvcc nvJitLink");
  CHECK(code("nvJitLink") == "consumer_too_old");
}

TEST_CASE_METHOD(ReleaseWorld, "NVVM is no newer than nvcc, and the fix keeps the release of the runtime") {
  const std::string runtime = GENERATE("13.2", "13.5");
  venv("venv", runtime, "cudart crt cccl");
  nvcc_wheels("13.2", "13.5");
  find("nvcc");
  CHECK(code("nvcc") == "consumer_too_old");
  CHECK_THAT(errors(),
             has_text("Fix: pip install \"nvidia-cuda-nvcc==" + runtime + ".*\" \"nvidia-nvvm==" + runtime + ".*\""));
  CHECK_THAT(answer_to_cmake({{"CALL_FROM", "drop-in-start"}}), has_text("cannot read the PTX"));
}

TEST_CASE_METHOD(ReleaseWorld, "nvcc is of the release of the headers beside it") {
  const std::string other = GENERATE("cudart", "crt");
  venv("venv", "13.2", other + " cccl");
  wheels(site, "13.5", other == "crt" ? "cudart" : "crt");
  nvcc_wheels("13.5", "13.5");
  find("nvcc");
  CHECK(code("nvcc") == "compiler_and_headers_differ");
  CHECK_THAT(errors(), has_text(other == "crt" ? "\"nvidia-cuda-crt==13.5.*\"" : "\"nvidia-cuda-nvcc==13.2.*\""));
  CHECK_THAT(run("doctor nvcc"), has_text("does not go with the headers"));
  find("nvcc --allow-mismatch");
  CHECK(result("nvcc").found());
}

TEST_CASE_METHOD(ReleaseWorld, "a CCCL that is older than nvcc gets a warning, and a newer one none") {
  venv("venv", "13.2", "cudart crt");
  nvcc_wheels("13.2", "13.2");
  const std::string cccl = GENERATE("13.0", "13.2", "13.3.5.0");
  wheels(site, cccl, "cccl");
  find("nvcc");
  CHECK(result("nvcc").found());
  CHECK(contains(said(), "cuda-toolkit[cccl]==13.2.*") == (cccl == "13.0"));
}

TEST_CASE_METHOD(ReleaseWorld, "a fix names the release for the architectures") {
  venv("venv", "13.0", "");
  const auto [variable, value] =
      GENERATE(std::pair("CUDAARCHS", "70-real;80"), std::pair("TORCH_CUDA_ARCH_LIST", "Volta 8.0+PTX"));
  set(variable, value);
  find("cudart");
  CHECK_THAT(errors(), has_text("for architectures 70, 80 (" + std::string(variable) + ")"));
  CHECK_THAT(errors(), has_text("\"nvidia-cuda-runtime-cu12==12.*\""));
}

TEST_CASE_METHOD(ReleaseWorld, "check blames the search path if the library's own install is sound") {
  toolkit("cuda", "13.0", "cudart crt nvjitlink");
  venv("venv", "13.2", "cudart crt nvrtc nvjitlink");
  const std::string run_path = path(under(site, "nvidia/cu13/lib"));
  library("app.so", {Arch::x86_64,
                     "",
                     {"libnvrtc.so.13", "libnvJitLink.so.13"},
                     "",
                     {"nvrtcCompileProgram", "__nvJitLinkCreate_13_0"}});
  set("LD_LIBRARY_PATH", "@/cuda/lib64:" + run_path);
  CHECK_THAT(run("check @/app.so"), has_text("Fix: remove @/cuda/lib64 from LD_LIBRARY_PATH."));
  // A program that only loads them passes nothing between them.
  library("app.so", {Arch::x86_64, "", {"libnvrtc.so.13", "libnvJitLink.so.13"}});
  CHECK(starts_with(run("check @/app.so"), "0 "));
}

TEST_CASE_METHOD(ReleaseWorld, "a part of cuDNN does not come from another version") {
  toolkit("cuda", "13.0");
  library("cuda/lib64/libcublasLt.so.13");
  cudnn("other", ".25.1", {"", "_graph", "_ext"}, {});
  set("LD_LIBRARY_PATH", "@/other/lib");
  const std::string search = "cudnn --toolkit-root @/cuda --root cudnn=@/own";
  SECTION("if the library may open it") {
    cudnn("own", ".20.0", {"", "_graph"}, {"libcudnn_ext.so"});
    find(search);
    CHECK(code("cudnn") == "companion_of_other_version");
    CHECK_THAT(errors(), has_text("it gets @/other/lib/libcudnn_ext.so.9 (version 9.25.1)"));
    CHECK_THAT(errors(), has_text("Fix: remove @/other/lib from LD_LIBRARY_PATH."));
  }
  SECTION("or if its graph library may, as it does the engines") {
    cudnn("own", ".20.0", {""}, {});
    cudnn("own", ".20.0", {"_graph"}, {"libcudnn_ext.so"});
    find(search);
    CHECK(code("cudnn") == "companion_of_other_version");
  }
  SECTION("but one that it never opens does no harm") {
    cudnn("own", ".20.0", {"", "_graph"}, {});
    find(search);
    CHECK(found("cudnn") == "component-root @/own/lib/libcudnn.so.9");
  }
  SECTION("nor does one of the same version") {
    cudnn("own", ".25.1", {"", "_graph"}, {"libcudnn_ext.so"});
    find(search);
    CHECK(found("cudnn") == "component-root @/own/lib/libcudnn.so.9");
    CHECK_FALSE(contains(said(), "libcudnn_ext"));
  }
}

TEST_CASE_METHOD(ReleaseWorld, "an old driver is a conflict in doctor and check, and a warning at configure") {
  venv("venv", "13.0");
  driver("driver", "535.54.03");
  const std::string message = "CUDA 13 needs driver 580 or later";
  CHECK(starts_with(run("doctor"), "1 "));
  CHECK_THAT(run("doctor --format json"), has_text("\"driver_too_old\""));
  library("app.so", {Arch::x86_64, "", {"libcudart.so.13"}, path(under(site, "nvidia/cu13/lib"))});
  CHECK(starts_with(run("check @/app.so"), "1 "));
  CHECK_THAT(run("check @/app.so"), has_text(message));

  const std::string answer = answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "cudart"}});
  CHECK_THAT(answer, has_text(message));
  CHECK_THAT(answer, has_text("Fix: build for CUDA 12, which this driver can run"));
  CHECK(starts_with(run("find cudart"), "0 "));
  CHECK_FALSE(contains(answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "cudart"},
                                        {"CMAKE_CROSSCOMPILING", "ON"},
                                        {"CMAKE_SYSTEM_NAME", "Linux"},
                                        {"CUDAToolkit_ROOT", "@/venv"}}),
                       message));
}

TEST_CASE_METHOD(ReleaseWorld, "a driver that is new enough, a stub and WSL's driver are no conflict") {
  venv("venv", "13.0");
  SECTION("new enough") { driver("driver", "580.65.06"); }
  SECTION("a stub") { driver("stubs", "535.54.03"); }
  SECTION("WSL") { driver("wsl", "1.1"); }
  CHECK(starts_with(run("doctor"), "0 "));
}

TEST_CASE_METHOD(ReleaseWorld, "a fix on a machine with an old driver names a CUDA that it can run") {
  venv("venv", "13.0", "");
  driver("driver", "550.54.14");
  find("nvrtc");
  CHECK_THAT(errors(), has_text("Fix: pip install \"nvidia-cuda-nvrtc-cu12==12.4.*\""));
}

TEST_CASE_METHOD(ReleaseWorld, "check knows of a shadowed driver, also if only cudart opens it") {
  venv("venv", "13.0");
  library("app.so", {Arch::x86_64, "", {"libcudart.so.13"}, path(under(site, "nvidia/cu13/lib"))});
  driver("cuda/compat", "580.65.06");
  CHECK_THAT(run("check @/app.so"), has_text("the forward-compatibility library @/cuda/compat/libcuda.so.1"));
  library("system/usr/lib/wsl/lib/libcuda.so.1");
  CHECK_THAT(run("check @/app.so"), has_text("Under WSL only"));
  driver("cuda/stubs", "1.0");
  CHECK_THAT(run("check @/app.so"), has_text("takes the stub @/cuda/stubs/libcuda.so.1"));
}

TEST_CASE_METHOD(ReleaseWorld, "one fix suits every producer, and leaves the runtime as it is") {
  venv("venv", "13.2", "cudart crt cccl nvrtc");
  wheels(site, "13.0", "nvjitlink");
  SECTION("for nvJitLink") {
    nvcc_wheels("13.5", "13.5");
    find("nvrtc nvcc nvJitLink");
    CHECK_THAT(errors(), has_text("Fix: pip install \"nvidia-nvjitlink==13.5.*\""));
  }
  SECTION("for nvcc") {
    nvcc_wheels("13.0", "13.5");
    find("nvcc");
    CHECK(errors().substr(errors().find("Fix:")) ==
          "Fix: pip install \"nvidia-cuda-nvcc==13.2.*\" \"nvidia-nvvm==13.2.*\"");
  }
}

TEST_CASE_METHOD(ReleaseWorld, "doctor takes a broken rule for a conflict if both packages are of one install") {
  venv("venv", "13.2");
  toolkit("system/usr/local/cuda", "13.0", "cudart crt nvjitlink");
  CHECK(starts_with(run("doctor"), "0 "));
  CHECK_THAT(replace_all(run("doctor"), "\n  ", " "),
             has_text("For nvJitLink: nvJitLink 13.0 from default-root cannot read the PTX"));
  wheels(site, "13.0", "nvjitlink");
  CHECK(starts_with(run("doctor"), "1 "));
  CHECK_THAT(run("doctor"), has_text("Fix: pip install \"nvidia-nvjitlink==13.2.*\""));
}
