// The decisions of `run`. tests/consumer/cases/wrappers.cmake tries them on real builds.
#include "binary/archive.hpp"
#include "build_check/missing_files.hpp"
#include "build_check/unseen_compiles.hpp"
#include "drop_in/run_variables.hpp"
#include "messages/run_terms.hpp"
#include "run/calling_compiler.hpp"
#include "run/cmake_below.hpp"
#include "run/command_hints.hpp"
#include "run/hard_coded.hpp"
#include "run/header_watch.hpp"
#include "run/linker_words.hpp"
#include "run/wrappers.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

namespace test {
namespace {

TEST_CASE("only this platform's compilers and linkers get a wrapper") {
  for (const char* name : {"cc", "g++-12", "clang++-14", "x86_64-linux-gnu-gcc-12", "x86_64-conda-linux-gnu-c++"}) {
    CHECK(kind_of_tool(name, Platform{}) == ToolKind::compiler);
  }
  CHECK(kind_of_tool("ld.lld-14", Platform{}) == ToolKind::linker);
  for (const char* name : {"nvcc", "gcc-ar", "clang-format", "aarch64-linux-gnu-gcc", "x86_64-w64-mingw32-gcc", "-"}) {
    CHECK(kind_of_tool(name, Platform{}) == ToolKind::other);
  }
}

TEST_CASE("leaving run undoes its changes, and keeps those of the build") {
  Machine machine;
  machine.variables = {{"PATH", "/bin"}, {"CUDA_HOME", "/old"}};
  RunVariables variables(machine);
  variables.put_first("PATH", {"/wrappers", "/tree/bin"});
  variables.put_first("LIBRARY_PATH", {"/stubs"});
  for (const char* name : {"CUDA_HOME", "CUDA_PATH", "CUDACXX"}) {
    variables.set(name, "/tree");
  }
  Machine below = with_variables(machine, variables.changes);
  below.variables["PATH"].insert(0, "/pips:");
  below.variables["CUDACXX"] = "/own";
  CHECK(with_variables(below, changes_to_leave_run(below)).variables ==
        Variables{{"PATH", "/pips:/bin"}, {"CUDA_HOME", "/old"}, {"CUDACXX", "/own"}});
}

TEST_CASE("only a CMake that configures gets the script") {
  CHECK(configures_project({"--preset", "default"}));
  CHECK(configures_project({".."}));
  for (const char* arguments : {"", "--build b", "-E env a", "-DA=1 -P a.cmake", "--help-module A"}) {
    CHECK_FALSE(configures_project(words(arguments)));
  }
}

TEST_CASE_METHOD(World, "Make gets a variable only if it plainly names a toolkit's usual place") {
  file("tree/bin/nvcc");
  set("CUDA_PATH", "/mine");
  const Variables twins = twins_for_make(
      {"CUDA_DIR := /usr/local/cuda-9.0 # old\r\nexport NVCC=\"/opt/cuda/bin/nvcc\"\r\n",
       "CUDA_PATH ?= /usr/local/cuda\nPREFIX = /usr/local/cuda\nCUDA_LIB = /usr/local/cuda/lacking\n"
       "CUDA_A = /usr/local/cuda\nCUDA_A += x\nCUDA_B = /usr/local/cuda-samples\n",
       "NCCL_PREFIX ?= /usr/local/cuda\nifeq ($(GPU),1)\nCUDA_C = /usr/local/cuda\nendif\nifdef CUDA_C\nendif\n"},
      path("tree"), machine);
  CHECK(twins == Variables{{"CUDA_DIR", path("tree")}, {"NVCC", path("tree/bin/nvcc")}});
  CHECK(twins_for_make({"CUDA_HOME = /usr/local/cuda\nall:\n\tCUDA_HOME=/usr/local/cuda python setup.py\n"},
                       path("tree"), machine) == Variables{{"CUDA_HOME", path("tree")}});
  CHECK(twins_for_make({"ifndef NVCC\nNVCC = /usr/local/cuda/bin/nvcc -O2\nendif\n"}, path("tree"), machine) ==
        Variables{{"NVCC", path("tree/bin/nvcc") + " -O2"}});
}

TEST_CASE("a compiler's command tells its linker and its platform") {
  CHECK(linker_named_in(words("gcc -fuse-ld=gold -fuse-ld=lld"), "ld") == "ld.lld");
  CHECK(linker_named_in(words("clang --ld-path=/a/mold -fuse-ld=lld"), "ld") == "/a/mold");
  CHECK(linker_named_in(words("clang a.c"), "ld.lld") == "ld.lld");
  CHECK(is_for_other_platform(words("/a/arm-none-eabi-gcc"), Platform{}));
  CHECK(is_for_other_platform(words("clang -target wasm32"), Platform{}));
  CHECK_FALSE(is_for_other_platform(words("/a/clang-14 --target=x86_64-linux-gnu"), Platform{}));
}

TEST_CASE("a compiler that is named by its full path is noticed") {
  CHECK(compiler_by_full_path({"a:\n\t@/usr/bin/gcc -c a.c"}, Platform{}) == "/usr/bin/gcc");
  CHECK(compiler_by_full_path({"FLAGS += -ccbin=\"/opt/g++-12\""}, Platform{}) == "/opt/g++-12");
  CHECK(compiler_by_full_path({"CC = /c/wrappers/1/gcc\n\tgcc a.c # /usr/bin/g++\n\t/bin/rm a"}, Platform{}).empty());
}

TEST_CASE_METHOD(World, "an archive is the project's own if that has its source") {
  for (const char* name :
       {"p/Makefile", "p/lib/a.a", "p/src/own.cu", "p/vendor.h", "p/venv/pyvenv.cfg", "p/venv/lib/a.a", "q/a.a"}) {
    file(name);
  }
  const auto is_own = [&](const std::string& name, const std::string& source) {
    return is_built_by_project({path(name), words(source), false}, path("p/src"));
  };
  CHECK(is_own("p/lib/a.a", "own"));
  CHECK(is_own("q/a.o", "generated"));
  CHECK_FALSE(is_own("q/a.o", ""));
  CHECK_FALSE(is_own("p/lib/a.a", "vendor"));
  CHECK_FALSE(is_own("p/venv/lib/a.a", "own"));
  CHECK_FALSE(is_own("q/a.a", "own"));
}

TEST_CASE_METHOD(World, "a command tells where its project is, and for which GPUs") {
  file("home/p/configure");
  file("home/q/Makefile");
  file("home/notes/a.txt");
  machine.working_directory = path("home");
  CHECK(project_paths_of({"sh", "-c", "p/configure --prefix=notes && make -Cq"}, machine) ==
        Strings{path("home/p"), path("home/q")});
  CHECK(project_paths_of({"make"}, machine) == Strings{path("home")});
  CHECK(architecture_numbers(architectures_in_command({"sh", "-c", "cmake -DCMAKE_CUDA_ARCHITECTURES=61 ."})) ==
        std::vector<int>{61});
  CHECK(installs_python_package({"python", "-m", "pip", "install", "."}));
  CHECK_FALSE(installs_python_package({"pip", "wheel", "."}));
}

TEST_CASE("a linker's command survives being read as a compiler's") {
  const Strings command = words("ld -m elf_x86_64 -rpath=/a,b -o app a.o -L/x --as-needed -lcudart");
  CHECK(as_linker_words(as_compiler_words(command)) == command);
  CHECK(as_linker_words({"ld", "-Wl,-rpath,/a"}) == Strings{"ld", "-rpath", "/a"});
}

TEST_CASE("line markers name the headers of a preprocessed source") {
  CHECK(files_in_line_markers("x\n# 1 \"/a b/c.h\" 3\n#pragma x(\"y\")\n#line 2 \"d.h\"\n# 7 \"/a b/c.h\"\n#") ==
        Strings{"/a b/c.h", "d.h"});
}

TEST_CASE("a missing header is told from other errors") {
  CHECK(components_of_missing_headers("a.c:1:10: fatal error: nvml.h: No such file or directory\n"
                                      "a.c:1:10: fatal error: 'nvtx3/nvtx3.hpp' file not found\n"
                                      "a.c:1:10: schwerwiegender Fehler: nccl.h: Datei nicht gefunden\n"
                                      "cudnn.h: In function 'f':\na.c:2:1: error: 'cublasFoo' undeclared\n") ==
        Strings{"nvml", "nvtx", "nccl"});
}

TEST_CASE("an archive gives its members up to any damage") {
  const auto member = [](const std::string& name, const std::string& size) {
    return name + std::string(48 - name.size(), ' ') + size + std::string(10 - size.size(), ' ') + "`\n";
  };
  Bytes plain =
      Bytes::of_memory("!<arch>\n" + member("/", "1") + "x\n" + member("a.o/", "2") + "ab" + member("b.o/", "99"));
  const std::vector<ArchiveMember> members = archive_members(plain);
  REQUIRE(members.size() == 1);
  CHECK(members.front().name == "a.o");
  CHECK(plain.read(members.front().part.offset, 2) == "ab");
  Bytes thin = Bytes::of_memory("!<thin>\n" + member("//", "12") + "a.o/\nd/b.o/\n" + member("/5", "700"));
  CHECK(archive_members(thin).at(0).name == "d/b.o");
}

TEST_CASE("under run, a fix names its flags") {
  CHECK(in_terms_of_run("To use it, set -DCUDAToolkit_ROOT=/a and -DCudaPathfinder_REQUIRE_CUDA=12") ==
        "To use it, give cuda-pathfinder run --toolkit-root /a and --require-cuda 12");
  CHECK(in_terms_of_run("set -DCudaPathfinder_nccl_ROOT=/a") == "give cuda-pathfinder run --root nccl=/a");
}

} // namespace
} // namespace test
