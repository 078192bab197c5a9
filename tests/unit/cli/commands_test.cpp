#include "cli/commands.hpp"
#include "messages/cmake_syntax.hpp"
#include "messages/json_syntax.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

TEST_CASE_METHOD(World, "wrong usage is status 2, and says what is right") {
  const auto [arguments, message] = GENERATE(table<std::string, std::string>({
      {"", "Commands: find, doctor, check, list"},
      {"fnd", "Unknown command \"fnd\""},
      {"find cupty", "Did you mean cupti?"},
      {"find CUDA::nvrtc", "Did you mean nvrtc?"},
      {"find --nope", "Unknown option --nope"},
      {"find --format", "--format needs a value"},
      {"find --format xml", "Formats: text, json, cmake, pkg-config"},
      {"find --require-cuda new", "Write 12, 12.8 or a range"},
      {"find --sources pip", "Labels: component-root, CUDAToolkit_ROOT"},
      {"find --rpath off", "Write PIN or NONE"},
      {"find --root /a", "--root takes <component>=<directory>"},
      {"find --python @/none", "does not exist"},
      {"find --python @/", "is a directory"},
      {"find --python none/python", "to mean @/none/python"},
      {"find --python none", "does not exist on PATH"},
      {"find --target darwin-arm64", "NVIDIA ships no CUDA for"},
      {"find --timeout 0", "whole seconds"},
      {"check", "takes programs, libraries, directories or wheels"},
  }));
  const std::string output = run(arguments);
  CHECK(output[0] == '2');
  CHECK_THAT(output, has_text(message));
}

TEST_CASE_METHOD(World, "a failure of the program itself is status 3") {
  library("cuda/nvvm/lib64/libnvvm.so", {Arch::x86_64, "libnvvm.so.4"});
  file("cuda/nvvm/include/nvvm.h");
  file("not-a-directory");
  const std::string output = run("find nvvm --toolkit-root @/cuda --format pkg-config --work-dir @/not-a-directory");
  CHECK(starts_with(output, "3 cuda-pathfinder: Cannot write @/not-a-directory/anchors/"));
}

TEST_CASE_METHOD(World, "the order of options does not matter") {
  toolkit("root/opt/cuda", "13.0");
  toolkit("root/opt/other", "13.0");
  const std::string common = "find nvrtc --toolkit-root @/root/opt/cuda --format pkg-config --work-dir @/work ";
  const std::string cross = " --cross --sysroot @/root ";
  const std::string flags = " --flags=-Wl,-rpath,/opt/other/lib64 ";
  CHECK_THAT(run(common + flags + cross), has_text("--no-as-needed,@/work/anchors/"));
  CHECK(run(common + flags + cross) == run(common + cross + flags));
}

TEST_CASE_METHOD(World, "each command has its own help, with an example, within 100 columns") {
  const std::string command = GENERATE("find", "doctor", "check", "list");
  const std::string help = run(command + " --help");
  CHECK(starts_with(help, "0 Usage: cuda-pathfinder " + command));
  CHECK_THAT(help, has_text(":\n  cuda-pathfinder " + command));
  CHECK(contains(help, "--toolkit-root") == (command == "find" || command == "doctor"));
  CHECK(run("help " + command) == help);
  for (const std::string& line : lines(help.substr(2) + run("--help").substr(2))) {
    INFO(line);
    CHECK(line.size() <= 100);
  }
}

TEST_CASE_METHOD(World, "the JSON gives a code for a failure and for each rejected file") {
  venv("venv", "12.9", "cudart crt");
  toolkit("system/opt/cuda", "13.0");
  const std::string output = run("find cudart nvrtc --format json");
  CHECK_THAT(output, has_text("\"code\": \"not_found\",\n      \"error\": \"nvrtc: "));
  CHECK_THAT(output,
             has_text("\"path\": \"@/system/opt/cuda/lib64/libnvrtc.so.13\",\n          \"code\": \"other_major\""));
  library("app.so", {Arch::x86_64, "", {"libnvrtc.so.12"}});
  CHECK_THAT(run("check @/app.so --format json"), has_text("\"code\": \"library_not_found\""));
}

TEST_CASE_METHOD(World, "the JSON has schema 1, and a missing component is status 1") {
  put("nvrtc", "13.0", "cuda/lib", "cuda/include");
  const std::string output = run("find NVRTC cupti --toolkit-root @/cuda --format json");
  CHECK(starts_with(output, "1 {\n  \"schema\": 1,\n  \"cuda_version\": \"13.0\",\n  \"components\": {\n    \"cupti\": "
                            "{\n      \"found\": false,"));
  CHECK_THAT(output, has_text(R"("nvrtc": {
      "found": true,
      "version": "13.0",
      "found_via": "CUDAToolkit_ROOT",
      "library": "@/cuda/lib/libnvrtc.so.13",
      "include_dir": "@/cuda/include",
      "include_dirs": ["@/cuda/include"],)"));
  CHECK(run("find --toolkit-root @/cuda")[0] == '0');
}

TEST_CASE("any text stays text in JSON, CMake and the terminal") {
  CHECK(json_string("a\"\\\n\x01é\xFF") == R"("a\"\\\n\u0001é\udcff")");
  CHECK(cmake_literal("${x} \"]]") == "[=[${x} \"]]]=]");
  CHECK(cmake_literal("a]") == "[=[a]]=]");
  CHECK(printable("\033[31mé") == "\\x1b[31mé");
}

TEST_CASE_METHOD(World, "many failures fit on one screen") {
  toolkit("system/opt/cuda", "12.9");
  venv("venv", "13.0", "cudart");
  find("cupti nvrtc profiler cudart nvvm cublas cufft curand cusolver cusparse nvjpeg");
  CHECK(lines(errors()).size() <= 20);
  CHECK_THAT(errors(), has_text("Also not usable: "));
}

TEST_CASE_METHOD(World, "doctor shows each install, the winner, and each conflict with its remedy") {
  venv("venv", "12.8", "cudart cupti nvrtc profiler");
  toolkit("system/usr/local/cuda-13.0", "13.0");
  conda("env", "12.9");
  set("LD_LIBRARY_PATH", "@/env/targets/x86_64-linux/lib");
  const std::string output = run("doctor");
  CHECK(output[0] == '1');
  CHECK_THAT(output, has_text("[1] wheels, CUDA 12.8 (site-packages)\n      @/venv/lib/python3.12/site-packages\n"));
  CHECK_THAT(output, has_text("[2] conda, CUDA 12.9 (system-search, system-ctk-root)\n      @/env\n"));
  CHECK_THAT(output, has_text("[3] toolkit, CUDA 13.0 (default-root)\n      @/system/usr/local/cuda-13.0\n"));
  CHECK_THAT(output, has_text("nvrtc     12.8.85  [1]/nvidia/cuda_nvrtc/lib/libnvrtc.so.12"));
  CHECK_THAT(output, has_text("Fix: pip install \"nvidia-cuda-nvcc-cu12==12.8.*\""));
  CHECK_THAT(replace_all(output, "\n    ", " "),
             has_text("not linked through CudaPathfinder would load "
                      "@/env/targets/x86_64-linux/lib/libnvrtc.so.12 (LD_LIBRARY_PATH)"));
  CHECK(lines(output).size() <= 31);
  CHECK_FALSE(contains(output, "\033"));
  CHECK_THAT(run_command_line({"doctor"}, machine, true).output, has_text("\033[1;31mConflicts"));
  CHECK_THAT(run("doctor --format json"), has_text("\"kind\": \"conda\""));
}

TEST_CASE_METHOD(World, "doctor fits 100 columns for a venv like PyTorch's, and counts what was not asked for") {
  venv("projects/training/environment", "13.2", "cudart cupti nvrtc nvjitlink");
  toolkit("system/usr/local/cuda", "13.0");
  set("CUDA_HOME", "@/system/usr/local/cuda");
  const Outcome outcome = run_command_line({"doctor"}, machine, false);
  for (const std::string& line : lines(outcome.output)) {
    const bool is_one_long_path = !contains(trim(line), " ");
    INFO(line);
    CHECK((line.size() <= 100 || is_one_long_path));
  }
  CHECK_THAT(outcome.output,
             has_text(R"(Fix: pip install "nvidia-cuda-crt==13.2.*" "nvidia-cuda-profiler-api==13.2.*")"));
  CHECK_THAT(outcome.output, has_text("other components can be used"));
  CHECK_FALSE(contains(outcome.output, "nvJitLink"));
}

TEST_CASE("a line does not break inside a path that has spaces") {
  const std::string path = "/Program Files/NVIDIA GPU Computing Toolkit/CUDA";
  CHECK(wrap("in " + path + ", and/or /a or /b", "", "", 2, PathWidth::counted) ==
        Strings{"in", path + ",", "and/or", "/a", "or", "/b"});
}

TEST_CASE("a sentence is wrapped at the same words whatever the length of its paths") {
  const std::string path = "/" + std::string(200, 'p');
  CHECK(wrap("one " + path + " two three", "", "  ", 10, PathWidth::ignored) ==
        Strings{"one " + path + " two", "  three"});
  CHECK(wrap("one " + path + " two three", "", "  ", 11, PathWidth::counted) ==
        Strings{"one", "  " + path, "  two three"});
}

TEST_CASE_METHOD(World, "check names each way in which a binary's libraries do not belong together") {
  toolkit("a", "13.0");
  toolkit("b", "13.1");
  toolkit("old", "12.9");
  const auto check = [&](const Strings& needed, const std::string& runpath) {
    library("app.so", {Arch::x86_64, "", needed, replace_all(runpath, "@", path("."))});
    return run("check @/app.so");
  };
  CHECK_THAT(check({"libnvrtc.so.13"}, "$ORIGIN/a/lib64"),
             has_text("libnvrtc.so.13 opens libnvrtc-builtins.so.13.0, which the dynamic linker does not find"));
  CHECK_THAT(check({"libcudart.so.13", "libcupti.so.12"}, "@/a/lib64:@/old/extras/CUPTI/lib64"),
             has_text("libcudart.so.13 is CUDA 13.0, but"));
  CHECK(check({"libcuda.so.1"}, "")[0] == '0');
  CHECK_THAT(check({"libmid.so"}, ""), has_text("needs libmid.so, which the dynamic linker does not find. The "
                                                "libraries that it would load could not be checked"));
  library("bundled/libcudart-1a2b3c4d.so.12.9.79");
  CHECK_THAT(check({"libcudart-1a2b3c4d.so.12.9.79", "libcudart.so.13"}, "@/bundled:@/a/lib64"),
             has_text(".79 is CUDA 12.9, but"));
  CHECK_THAT(run("check @/a/lib64/libcudart.so.13 --require-cuda 12"),
             has_text("is CUDA 13.0, but CUDA 12 was asked for"));
  set("LD_LIBRARY_PATH", "@/b/lib64:@/b/extras/CUPTI/lib64");
  CHECK_THAT(check({"libcudart.so.13"}, "@/a/lib64"),
             has_text("LD_LIBRARY_PATH gives @/b/lib64/libcudart.so.13, though the RUNPATH"));
  CHECK_THAT(check({path("a/extras/CUPTI/lib64/libcupti.so.13")}, ""),
             has_text("would open @/b/extras/CUPTI/lib64/libnvperf_host.so from another install"));
  CHECK(check({"libcupti.so.13", "libnvrtc.so.13"}, "")[0] == '0');
}

TEST_CASE_METHOD(World, "a message names the root variable that the user set") {
  find_from_cmake({{"CALL_FROM", "find-module"},
                   {"CALL_COMPONENT", "cupti"},
                   {"CALL_ROOT_VARIABLE", "CUPTI_ROOT"},
                   {"CudaPathfinder_cupti_ROOT", "@/nowhere"}});
  CHECK_THAT(errors(), has_text("point CUPTI_ROOT at"));
  CHECK_THAT(answer_to_cmake({{"CudaPathfinder_cuptii_ROOT", "@/nowhere"}}),
             has_text("The variable CudaPathfinder_cuptii_ROOT is set. Unknown component"));
}

TEST_CASE_METHOD(World, "no fix is offered that cannot work") {
  find("cupti --require-cuda 10");
  CHECK_THAT(errors(), has_text("Fix: use CUDA 11 or later."));
  CHECK_FALSE(contains(errors(), "pip install"));

  toolkit("cuda", "12.9", "cudart");
  find("cupti --root cupti=@/cuda");
  CHECK_FALSE(contains(errors(), "CUDAToolkit_ROOT"));

  library("app.so", {Arch::x86_64, "", {"libcudart.so.12"}, "$ORIGIN/cuda/lib64"});
  CHECK_THAT(run("check @/app.so --require-cuda 13"), has_text("Fix: set CudaPathfinder_REQUIRE_CUDA to that range"));
}

TEST_CASE_METHOD(World, "check counts the problems that it does not show, and JSON names each") {
  library("app.so", {Arch::x86_64,
                     "",
                     {"libcudart.so.13", "libcupti.so.13", "libnvrtc.so.13", "libcublas.so.13", "libcublasLt.so.13",
                      "libnvjpeg.so.13", "libnvJitLink.so.13"}});
  CHECK_THAT(run("check @/app.so"), has_text("Problems not shown: 2."));
  CHECK_THAT(run("doctor cupti --format json"), has_text(R"("name": "cupti")"));
}
