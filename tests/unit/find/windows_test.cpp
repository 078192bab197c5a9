#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

struct WindowsWorld : World {
  WindowsWorld() { machine.host = machine.target = {Os::windows, Arch::x86_64}; }
};

} // namespace

TEST_CASE_METHOD(WindowsWorld, "CUPTI's DLL is found under either naming scheme, and under a future name") {
  const auto [name, release] = GENERATE(table<std::string, std::string>(
      {{"cupti64_2026.2.1.dll", "13.3"}, {"cupti64_13.dll", "13.5"}, {"cupti64_2031.7.4.dll", "13.9"}}));
  file("my venv é/pyvenv.cfg");
  wheels("my venv é/Lib/site-packages", release);
  library("my venv é/Lib/site-packages/nvidia/cu13/bin/x86_64/" + name);
  set("VIRTUAL_ENV", replace_all(path("my venv é"), "/", "\\"));
  find("cupti");
  CHECK(found("cupti") == "site-packages @/my venv é/Lib/site-packages/nvidia/cu13/bin/x86_64/" + name);
  CHECK(result("cupti").version() == release + ".85");
  CHECK(name_of(result("cupti").closure.companions.at(0).file) == "nvperf_host.dll");
}

TEST_CASE_METHOD(WindowsWorld, "each Windows toolkit layout gives its DLLs") {
  const auto [release, bin, cupti, nvvm] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"12.9", "bin", "extras/CUPTI/lib64", "nvvm/bin"},
      {"13.0", "bin/x64", "extras/CUPTI/lib64", "nvvm/bin/x64"},
      {"13.4", "bin/x64", "extras/CUPTI/lib/x64", "nvvm/bin/x64"},
      {"13.4", "bin/arm64", "extras/CUPTI/lib/arm64", "nvvm/bin"},
  }));
  machine.host.arch = machine.target.arch = bin == "bin/arm64" ? Arch::aarch64 : Arch::x86_64;
  const std::string root = "Program Files/NVIDIA GPU Computing Toolkit/CUDA/v" + release;
  put("cudart crt nvrtc profiler", release, under(root, bin), root + "/include");
  put("cupti", release, under(root, cupti), root + "/extras/CUPTI/include");
  put("nvvm", release, under(root, nvvm), root + "/nvvm/include");
  library(under(root, cupti) + "/cupti64_2040.1.0.dll");
  set("ProgramFiles", "@/Program Files");
  find("cupti nvrtc nvvm profiler");
  CHECK(found("cupti") == "default-root @/" + under(root, cupti) + "/cupti64_2040.1.0.dll");
  CHECK(found("nvvm") == "default-root @/" + under(root, nvvm) + "/nvvm64_40_0.dll");
  CHECK(cuda().text() == release);
  CHECK(errors().empty());

  set("Path", "@/elsewhere;@/" + under(root, bin));
  find("cupti nvrtc");
  CHECK(result("nvrtc").main_file().source.label() == "system-search");
  CHECK(result("cupti").main_file().source.label() == "system-ctk-root");
}

TEST_CASE_METHOD(WindowsWorld, "conda keeps its DLLs under Library") {
  file("env/conda-meta/cuda-version-13.3-h0_0.json");
  put("cudart crt cupti", "13.3", "env/Library/bin", "env/Library/include");
  put("cccl", "13.3", "", "env/Library/include/targets/x64");
  put("nvvm", "13.3", "env/Library/nvvm/bin", "env/Library/nvvm/include");
  library("env/Library/bin/cupti64_2026.2.1.dll");
  set("CONDA_PREFIX", "@/env");
  find("cupti nvvm");
  CHECK(found("cupti") == "conda @/env/Library/bin/cupti64_2026.2.1.dll");
  CHECK(found("nvvm") == "conda @/env/Library/nvvm/bin/nvvm64_40_0.dll");
  CHECK(includes("cupti") == "@/env/Library/include @/env/Library/include/targets/x64/cccl");
}

TEST_CASE_METHOD(WindowsWorld, "neither an .alt DLL, the builtins, nor a DLL of another machine is NVRTC") {
  put("nvrtc", "13.0", "cuda/bin", "cuda/include");
  remove("cuda/bin/nvrtc64_130_0.dll");
  library("cuda/bin/nvrtc64_130_0.alt.dll");
  library("cuda/bin/x64/nvrtc64_130_0.dll", {Arch::aarch64, ""});
  find("nvrtc --toolkit-root @/cuda");
  CHECK_THAT(
      errors(),
      has_text("Not used: @/cuda/bin/x64/nvrtc64_130_0.dll (built for windows-aarch64, which is not the target)"));
  library("cuda/bin/nvrtc64_130_0.dll");
  find("nvrtc --toolkit-root @/cuda");
  CHECK(found("nvrtc") == "CUDAToolkit_ROOT @/cuda/bin/nvrtc64_130_0.dll");
}

TEST_CASE_METHOD(WindowsWorld, "of two CUPTI DLLs, the one of the headers is taken; alone, the other is refused") {
  put("cudart crt cupti", "13.0", "cuda/bin", "cuda/include");
  library("cuda/bin/cupti64_2026.2.1.dll");
  library("cuda/bin/cupti64_2025.3.1.dll");
  find("cupti --toolkit-root @/cuda");
  CHECK(found("cupti") == "CUDAToolkit_ROOT @/cuda/bin/cupti64_2025.3.1.dll");
  remove("cuda/bin/cupti64_2025.3.1.dll");
  find("cupti --toolkit-root @/cuda");
  CHECK_THAT(errors(),
             has_text("cupti64_2026.2.1.dll is CUDA 13.3, but @/cuda/include/cupti.h beside it is CUDA 13.0"));
}

TEST_CASE_METHOD(WindowsWorld, "a wheel's record vouches only for the DLL that it lists") {
  const std::string bin = "nvidia/cu13/bin/x86_64/";
  wheels("site", "13.9");
  library("site/" + bin + "cupti64_2030.1.0.dll");
  library("site/" + bin + "cupti64_2031.1.0.dll");
  const std::string size = std::to_string(Bytes::of_file(path("site/" + bin + "cupti64_2030.1.0.dll")).size());
  file("site/nvidia_cuda_cupti-13.9.85.dist-info/RECORD", bin + "cupti64_2030.1.0.dll,sha256=x," + size);
  find("cupti --toolkit-root @/site");
  CHECK(found("cupti") == "CUDAToolkit_ROOT @/site/" + bin + "cupti64_2030.1.0.dll");
}

TEST_CASE_METHOD(WindowsWorld,
                 "an import library is the install's where it names the DLL, else made from the exports") {
  put("nvrtc", "13.0", "cuda/bin", "cuda/include");
  const Variables call{{"CudaPathfinder_FIND_COMPONENTS", "nvrtc"}, {"CUDAToolkit_ROOT", "@/cuda"}, {"MSVC", "1"}};
  file("cuda/lib/x64/nvrtc.lib", "!<arch>\nnvrtc64_120_0.dll");
  CHECK_THAT(answer_to_cmake(call), has_text("_cuda_pathfinder_make_import_library([[@/work/imports/nvrtc-"));
  CHECK_THAT(answer_to_cmake(call), has_text("IMPORTED_IMPLIB [[@/work/imports/nvrtc-"));
  CHECK(read_start(list_matching(path("work/imports"), {Placeholder::any_text, ".def"}).at(0), 100) ==
        "LIBRARY \"nvrtc64_130_0.dll\"\nEXPORTS\n  exported\n");
  file("cuda/lib/x64/nvrtc.lib", "!<arch>\nnvrtc64_130_0.dll");
  CHECK_THAT(answer_to_cmake(call), has_text("IMPORTED_IMPLIB [[@/cuda/lib/x64/nvrtc.lib]]"));
}

TEST_CASE_METHOD(WindowsWorld, "check follows the DLL search order") {
  put("nvrtc", "13.0", "toolkit/bin", "");
  library("app/app.exe", {Arch::x86_64, "", {"KERNEL32.dll", "NVRTC64_130_0.dll"}});
  CHECK_THAT(run("check @/app/app.exe"),
             has_text("app.exe needs NVRTC64_130_0.dll, which the dynamic linker does not find"));
  set("PATH", "@/toolkit/bin");
  CHECK_THAT(run("check @/app/app.exe"), has_text("@/toolkit/bin/nvrtc64_130_0.dll (PATH)"));
  put("nvrtc", "13.0", "app", "");
  const std::string output = run("check @/app/app.exe");
  CHECK_THAT(output, has_text("@/app/nvrtc-builtins64_130.dll (the program's directory), opened later"));
  CHECK(output[0] == '0');
}

TEST_CASE_METHOD(WindowsWorld, "what does not work for Windows says so") {
  toolkit("cuda", "13.0");
  set("CUDAToolkit_ROOT", "@/cuda");
  const std::string about_language = "the CUDA language and the project's own searches do not get the selected CUDA";
  CHECK_THAT(answer_to_cmake({{"CALL_FROM", "drop-in-start"}, {"CALL_PACKAGE", "start"}}), has_text(about_language));
  CHECK_THAT(answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "nvcc"}}), has_text(about_language));
  CHECK_FALSE(contains(answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "nvrtc"}}), about_language));
  CHECK_THAT(run("toolkit @/tree"), has_text("`toolkit` does not work for Windows."));
  CHECK_THAT(run("run -- make"), has_text("`run` does not work for Windows."));
  library("drivers/nvcuda.dll");
  set("PATH", "@/drivers");
  CHECK_THAT(run("doctor"), has_text("@/drivers/nvcuda.dll gives no version"));
}
