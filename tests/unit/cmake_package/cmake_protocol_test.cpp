// The request that the CMake package sends, and the script that it gets back.
#include "cmake_package/questions.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

struct CMakeWorld : World {
  CMakeWorld() { venv("venv", "12.9"); }

  [[nodiscard]] std::string drop_in(const std::string& version, bool exact = false) const {
    return answer_to_cmake({{"CALL_FROM", "drop-in"},
                            {"CALL_PACKAGE", "CUDAToolkit"},
                            {"CUDAToolkit_FIND_VERSION_COMPLETE", version},
                            {"CUDAToolkit_FIND_VERSION_EXACT", exact ? "1" : "0"}});
  }
};

SearchInputs inputs_of(const std::string& request) {
  return PackageQuestion(CMakeVariables(request), Machine()).inputs;
}

} // namespace

TEST_CASE("a request's values arrive whole, with line breaks and with Windows line ends") {
  const SearchInputs inputs = inputs_of("CUDAToolkit_ROOT=/a=b\r\n\tCALL_FROM=drop-in;/c\r\n"
                                        "Python_EXECUTABLE=Python_EXECUTABLE-NOTFOUND\r\n"
                                        "Python3_EXECUTABLE=/bin/python3\r\n");
  CHECK(inputs.toolkit_roots == Strings{"/a=b\nCALL_FROM=drop-in", "/c"});
  CHECK(inputs.python == "/bin/python3");
}

TEST_CASE("the target's processor comes from the compiler, the toolchain file or the compiler's directories") {
  const auto [lines, target] = GENERATE(table<std::string, std::string>({
      {"CMAKE_SYSTEM_PROCESSOR=x86_64", ""},
      {"CMAKE_C_COMPILER_ARCHITECTURE_ID=ARM64\nCMAKE_SYSTEM_PROCESSOR=AMD64", "Linux-ARM64"},
      {"CMAKE_CROSSCOMPILING=TRUE\nCMAKE_SYSTEM_PROCESSOR=aarch64", "Linux-aarch64"},
      {"CMAKE_CROSSCOMPILING=TRUE\nCMAKE_LIBRARY_ARCHITECTURE=aarch64-linux-gnu", "Linux-aarch64"},
      {"CMAKE_CROSSCOMPILING=TRUE", "Linux-x86_64"},
      {"CMAKE_CROSSCOMPILING=TRUE\nCMAKE_SYSTEM_NAME=CrayLinuxEnvironment\nCMAKE_C_COMPILER_ARCHITECTURE_ID=x86_64",
       "Linux-x86_64"},
  }));
  CHECK(inputs_of("CMAKE_SYSTEM_NAME=Linux\n" + lines).target == target);
}

TEST_CASE("a version in find_package is compared as CMake compares it") {
  const auto accepts = [](const char* text, bool exact, const Version& version) {
    return VersionRequest::parse(text, exact).accepts(version);
  };
  CHECK(accepts("", false, {}));
  CHECK(accepts("12.9", false, {12, 9, 0}));
  CHECK_FALSE(accepts("12.9.80", false, {12, 9, 79}));
  CHECK(accepts("12.9", true, {12, 9, 79}));
  CHECK_FALSE(accepts("12.8", true, {12, 9, 79}));
  CHECK(accepts("12...<13", false, {12, 9, 79}));
  CHECK_FALSE(accepts("12...<13", false, {13, 0, 0}));
  CHECK(accepts("12...12.9", false, {12, 9, 0}));
  CHECK_FALSE(accepts("12...12.9", false, {12, 9, 79}));
}

TEST_CASE_METHOD(CMakeWorld, "a package of another protocol version is refused with the remedy") {
  CHECK_THAT(answer_to_cmake({{"CALL_PROTOCOL", "2"}}),
             starts_with_text("2 ") && has_text("Fix: unset CudaPathfinder_HELPER"));
}

TEST_CASE_METHOD(CMakeWorld, "the loader alone selects no library") {
  const std::string answer =
      answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "Loader"}, {"CMAKE_CXX_COMPILER_LOADED", "1"}});
  CHECK_THAT(answer, has_text("set(CudaPathfinder_Loader_FOUND [[TRUE]] PARENT_SCOPE)"));
  CHECK_THAT(answer, has_text("_cuda_pathfinder_define_loader()"));
  CHECK_FALSE(contains(answer, "cupti"));
  CHECK_FALSE(Selection::parse(read_start(path("work/selection.txt"), 1000)).value().cuda.known());
}

TEST_CASE_METHOD(CMakeWorld, "a required loader needs C++") {
  const std::string answer = answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "loader"}});
  CHECK_THAT(answer, has_text("set(CudaPathfinder_FOUND [[FALSE]]"));
  CHECK_THAT(answer, has_text("Fix: call enable_language(CXX)"));
}

TEST_CASE_METHOD(CMakeWorld, "a find-module defines its own target, and tells the loader what it selected") {
  const std::string answer =
      answer_to_cmake({{"CALL_FROM", "find-module"}, {"CALL_PACKAGE", "CUPTI"}, {"CALL_COMPONENT", "cupti"}});
  CHECK_THAT(answer, has_text("add_library(CUPTI::cupti SHARED IMPORTED GLOBAL)"));
  CHECK(run("write-loader @/loader.cpp @/work/selection.txt linux-x86_64 pinned") == "0 ");
  CHECK_THAT(read_start(path("loader.cpp"), 1U << 20U), has_text("cuda_cupti/lib/libcupti.so.12"));
  CHECK(run("write-loader @/loader.cpp @/work/selection.txt linux-x86_64 wheel") == "0 ");
  CHECK_FALSE(contains(read_start(path("loader.cpp"), 1U << 20U), path("")));
}

TEST_CASE_METHOD(CMakeWorld, "a later call updates the targets of an earlier one, and does not define them again") {
  REQUIRE(answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "CUPTI"}})[0] == '0');
  const std::string answer =
      answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "nvrtc"}, {"CALL_SELECTION_FILE", "@/work/selection.txt"}});
  CHECK_THAT(answer, has_text("_cuda_pathfinder_update_target(CudaPathfinder::CUPTI "));
  CHECK_THAT(answer, has_text("add_library(CudaPathfinder::nvrtc "));
  CHECK_FALSE(contains(answer, "add_library(CudaPathfinder::cupti"));
}

TEST_CASE_METHOD(CMakeWorld, "the drop-in takes its target names from the catalog, and gives the linker plain names") {
  const std::string answer = drop_in("12.4...<13");
  CHECK_THAT(answer, has_text("set(CUDAToolkit_VERSION [[12.9.85]]"));
  CHECK_THAT(answer, has_text("add_library(CUDA::nvrtc_builtins SHARED"));
  CHECK_FALSE(contains(answer, "CUDA::nvvm"));
  const std::string tree = list_matching(path("work/toolkits"), {Placeholder::any_text}).at(0);
  CHECK_THAT(answer, has_text("set(CUDAToolkit_LIBRARY_DIR [[" + shorten(tree) + "/lib64]]"));
  CHECK(ends_with(real_path(tree + "/lib64/libnvrtc.so"), "/nvidia/cuda_nvrtc/lib/libnvrtc.so.12"));
}

TEST_CASE_METHOD(CMakeWorld, "a drop-in call that fails leaves no trace") {
  const std::string answer = drop_in("12.9.1", true);
  CHECK_THAT(answer, has_text("Version 12.9.1 exactly was asked for"));
  CHECK_FALSE(contains(answer, "_cuda_pathfinder_"));
  CHECK_FALSE(is_file(path("work/selection.txt")));
}

TEST_CASE_METHOD(CMakeWorld, "a script gets variables and no targets") {
  const std::string answer = answer_to_cmake({{"CALL_CMAKE_ROLE", "SCRIPT"}});
  CHECK_THAT(answer, has_text("set(CudaPathfinder_nvrtc_VERSION [[12.9.85]]"));
  CHECK_FALSE(contains(answer, "add_library"));
}

TEST_CASE("CMake's own switches imply a run path mode, unless CudaPathfinder_RPATH says otherwise") {
  const auto [lines, mode] = GENERATE(table<std::string, std::string>({
      {"CMAKE_SKIP_RPATH=OFF", ""},
      {"CMAKE_SKIP_INSTALL_RPATH=ON", "BUILD"},
      {"CMAKE_SKIP_INSTALL_RPATH=ON\nCMAKE_SKIP_RPATH=ON", "NONE"},
      {"CMAKE_SKIP_RPATH=ON\nCudaPathfinder_RPATH=BUILD", "NONE"},
      {"CMAKE_SKIP_RPATH=ON\nCudaPathfinder_RPATH=PIN", "PIN"},
      {"CMAKE_SKIP_INSTALL_RPATH=ON\nCudaPathfinder_RPATH=NONE", "NONE"},
  }));
  CHECK(inputs_of(lines).rpath == mode);
}

TEST_CASE_METHOD(World, "where CMake's run path would miss a library, a directory of links pins the build tree") {
  toolkit("cuda", "13.0");
  Variables variables{
      {"CudaPathfinder_FIND_COMPONENTS", "nvrtc"}, {"CUDAToolkit_ROOT", "@/cuda"}, {"CudaPathfinder_RPATH", "BUILD"}};
  CHECK_FALSE(contains(answer_to_cmake(variables), "-rpath"));
  CHECK_FALSE(is_directory(path("work/run")));

  variables["CMAKE_C_IMPLICIT_LINK_DIRECTORIES"] = "@/cuda/lib64";
  CHECK_THAT(answer_to_cmake(variables), has_text(",>:@/work/run>"));
  CHECK(real_path(path("work/run/libnvrtc.so.13")) == path("cuda/lib64/libnvrtc.so.13"));
  CHECK(real_path(path("work/run/libnvrtc-builtins.so.13.0")) == path("cuda/lib64/libnvrtc-builtins.so.13.0"));
}

TEST_CASE_METHOD(World, "only PIN names a distribution's library by its full path, which dpkg-shlibdeps rejects") {
  put("nvrtc", "11.8", "system/usr/lib/x86_64-linux-gnu", "system/usr/include");
  for (const std::string mode : {"BUILD", "NONE", "PIN"}) {
    CHECK_THAT(answer_to_cmake({{"CudaPathfinder_FIND_COMPONENTS", "nvrtc"}, {"CudaPathfinder_RPATH", mode}}),
               has_text("CudaPathfinder_FOUND [[TRUE]]"));
    CHECK(is_directory(path("work/anchors")) == (mode == "PIN"));
  }
}
