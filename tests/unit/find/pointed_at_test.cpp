// An install that the user points at in any usual way is used or named.
#include "support/catch.hpp"
#include "support/world.hpp"

using namespace test;

namespace {

struct PointedWorld : World {
  PointedWorld() { toolkit("system/usr/local/cuda", "13.0"); }

  static constexpr const char* site = "venv/lib/python3.12/site-packages";

  std::string install_of_cupti(const std::string& options = "") {
    find("cupti " + options);
    return shorten(result("cupti").main_file().install->root());
  }
  std::string install_from_cmake(Variables variables) {
    variables["CudaPathfinder_FIND_COMPONENTS"] = "cupti";
    find_from_cmake(variables);
    return result("cupti").found() ? shorten(result("cupti").main_file().install->root()) : "none";
  }
  void python(const std::string& prefix, const std::string& name = "python3.12") const {
    program(prefix + "/bin/" + name, "");
    file(prefix + "/lib/" + name + "/os.py");
  }
  void nccl(const std::string& root, const std::string& minor) const {
    library(root + "/lib/libnccl.so.2");
    file(root + "/include/nccl.h", "#define NCCL_MAJOR 2\n#define NCCL_MINOR " + minor + "\n#define NCCL_PATCH 0\n");
  }
};

} // namespace

TEST_CASE_METHOD(PointedWorld, "the wheels on PYTHONPATH come first") {
  venv("venv", "13.1");
  wheels("target", "12.9");
  file("other/site-packages/README");
  set("PYTHONPATH", "@/other/site-packages:@/target");
  CHECK(install_of_cupti() == "@/target");
}

TEST_CASE_METHOD(PointedWorld, "a .pth file leads to more wheels") {
  venv("venv", "13.1", "");
  wheels("lower", "12.9");
  const std::string text = GENERATE("# a comment\n@/lower\n", "../../../../lower\r\n",
                                    "import site; site.addsitedir(\"@/none\"); site.addsitedir('@/lower')",
                                    R"(import site; site.addsitedir(__import__("os").fsdecode(b"@/l\x6fwer")))");
  file(under(site, "layer.pth"), text);
  // One that leads back must not go round for ever.
  file("lower/back.pth", std::string("import site; site.addsitedir(r'@/") + site + "')");
  CHECK(install_of_cupti() == "@/lower");
}

TEST_CASE_METHOD(PointedWorld, "a venv's base may be reached through a link") {
  python("python");
  wheels("python/lib/python3.12/site-packages", "12.9");
  link("links/bin/python3.12", "@/python/bin/python3.12");
  venv("venv", "13.1", "");
  file("venv/pyvenv.cfg", "home = @/links/bin\ninclude-system-site-packages = true\nversion = 3.12.1\n");
  CHECK(install_of_cupti() == "@/python/lib/python3.12/site-packages");
}

TEST_CASE_METHOD(PointedWorld, "only the interpreter's own user site counts") {
  python("python", "python3.13");
  python("python", "python3.13t");
  set("HOME", "@/home");
  wheels("home/.local/lib/python3.13t/site-packages", "12.9");
  CHECK(install_of_cupti("--python @/python/bin/python3.13") == "@/system/usr/local/cuda");
  CHECK(install_of_cupti("--python @/python/bin/python3.13t") == "@/home/.local/lib/python3.13t/site-packages");
}

TEST_CASE_METHOD(PointedWorld, "PYTHON_EXECUTABLE counts, and a wrong one is no error") {
  python("python");
  wheels("python/lib/python3.12/site-packages", "12.9");
  CHECK(install_from_cmake({{"PYTHON_EXECUTABLE", "@/python/bin/python3.12"}}) ==
        "@/python/lib/python3.12/site-packages");
  CHECK(install_from_cmake({{"PYTHON_EXECUTABLE", "@/gone"}}) == "@/system/usr/local/cuda");
}

TEST_CASE_METHOD(PointedWorld, "a conda Python means its environment, whichever one is active") {
  conda("env", "12.9");
  python("env");
  conda("active", "13.1");
  set("CONDA_PREFIX", "@/active");
  CHECK(install_of_cupti("--python @/env/bin/python3.12") == "@/env");
  CHECK_THAT(said(), has_text("not from CONDA_PREFIX (@/active, CUDA 13.1)"));
  set("CONDA_PREFIX", "");
  link("env/bin/python3", "python3.12");
  set("PATH", "@/env/bin");
  CHECK(install_of_cupti() == "@/env");
}

TEST_CASE_METHOD(PointedWorld, "conda's base alone does not make a build forget its venv") {
  venv("venv", "12.9");
  conda("base", "13.1");
  set("VIRTUAL_ENV", "");
  set("CONDA_PREFIX", "@/base");
  const Variables last_configure{{"_CudaPathfinder_VENV", "@/venv"}};
  CHECK(install_from_cmake(last_configure) == "@/base");
  set("CONDA_DEFAULT_ENV", "base");
  CHECK(install_from_cmake(last_configure) == std::string("@/") + site);
  CHECK_THAT(said(), has_text("Only @/base is active; keeping @/venv."));
}

TEST_CASE_METHOD(PointedWorld, "a product's variable is named if its copy differs, and following the note works") {
  nccl("nccl_cuda13", "23");
  nccl("new_cuda13", "27");
  nccl("same_cuda13", "23");
  set("LD_LIBRARY_PATH", "@/nccl_cuda13/lib");
  const std::string variable = GENERATE("NCCL_HOME", "NCCL_ROOT", "NCCL_DIR");
  set(variable, "@/same_cuda13");
  find("cudart nccl");
  CHECK(said().empty());
  set(variable, "@/new_cuda13");
  find("cudart nccl");
  CHECK_THAT(said(), has_text("To use " + variable + ", set -DCudaPathfinder_nccl_ROOT=@/new_cuda13"));
  find("cudart nccl --root nccl=@/new_cuda13");
  CHECK(found("nccl") == "component-root @/new_cuda13/lib/libnccl.so.2");
}

TEST_CASE_METHOD(PointedWorld, "a product's variable is named if nothing else has the product") {
  nccl("nccl_cuda13", "23");
  set("NCCL_ROOT", "@/nccl_cuda13");
  find("cudart nccl");
  CHECK_THAT(said(), has_text("The search for nccl did not take the copy in NCCL_ROOT"));
}

TEST_CASE_METHOD(PointedWorld, "the nvcc on PATH and a preset library are named if their release differs") {
  const std::string release = GENERATE("13.0", "13.1");
  venv("venv", release);
  program("system/usr/local/cuda/bin/nvcc", "");
  set("PATH", "@/system/usr/local/cuda/bin");
  find("cupti");
  CHECK(contains(said(), "not from the nvcc on PATH (@/system/usr/local/cuda, CUDA 13.0)") == (release == "13.1"));
  install_from_cmake({{"CUPTI_LIBRARY", "@/system/usr/local/cuda/extras/CUPTI/lib64/libcupti.so.13"}});
  CHECK(contains(said(), "To use CUPTI_LIBRARY, set -DCudaPathfinder_cupti_ROOT=@/system/usr/local/cuda") ==
        (release == "13.1"));
  CHECK_FALSE(contains(said(), "on PATH"));
}

TEST_CASE_METHOD(PointedWorld, "a wheel whose file is gone or overwritten is named") {
  venv("venv", "13.0");
  nccl("nccl_cuda13", "23");
  set("LD_LIBRARY_PATH", "@/nccl_cuda13/lib");
  file(under(site, "nvidia_nccl_cu13-2.29.7.dist-info/RECORD"), "nvidia/nccl/lib/libnccl.so.2,,1\n");
  if (GENERATE(false, true)) {
    library(under(site, "nvidia/nccl/lib/libnccl.so.2"));
    const std::string size = std::to_string(Bytes::of_file(path(under(site, "nvidia/nccl/lib/libnccl.so.2"))).size());
    file(under(site, "nvidia_nccl_cu12-2.28.9.dist-info/RECORD"), "nvidia/nccl/lib/libnccl.so.2,," + size + "\n");
  }
  find("cudart nccl");
  CHECK(found("nccl") == "system-search @/nccl_cuda13/lib/libnccl.so.2");
  CHECK_THAT(said(), has_text("Fix: pip install --force-reinstall --no-deps \"nvidia-nccl-cu13==2.29.7.*\""));
}

TEST_CASE_METHOD(PointedWorld, "CMake's own switches steer the search") {
  const std::string toolkit_root = "@/system/usr/local/cuda";
  conda("env", "12.9");
  SECTION("ignored paths") {
    set("CONDA_PREFIX", "@/env");
    link("env/lib/libcupti.so.12", "../targets/x86_64-linux/lib/libcupti.so.12");
    CHECK(install_from_cmake({{"CMAKE_IGNORE_PREFIX_PATH", "@/env/"}}) == toolkit_root);
    CHECK(said().empty());
    CHECK(install_from_cmake({{"CMAKE_SYSTEM_IGNORE_PATH", "@/env/lib"}}) == toolkit_root);
    CHECK(install_from_cmake({{"CMAKE_IGNORE_PREFIX_PATH", "@"}}) == "@/env");
    venv("venv", "13.1");
    CHECK(install_from_cmake({{"CMAKE_IGNORE_PREFIX_PATH", "@/venv"}}) == "@/env");
  }
  SECTION("roots") {
    CHECK(install_from_cmake({{"CUDATOOLKIT_ROOT", "@/env"}}) == "@/env");
    CHECK(install_from_cmake({{"CUDAToolkit_ROOT", "@/env"}, {"CMAKE_FIND_USE_PACKAGE_ROOT_PATH", "OFF"}}) ==
          toolkit_root);
    set("CUDATOOLKIT_ROOT", "@/env");
    CHECK(install_from_cmake({}) == "@/env");
  }
  SECTION("prefixes") {
    CHECK(install_from_cmake({{"CMAKE_PREFIX_PATH", "@/env"}, {"CMAKE_FIND_USE_CMAKE_PATH", "OFF"}}) == toolkit_root);
    set("CMAKE_PREFIX_PATH", "@/env");
    CHECK(install_from_cmake({{"CMAKE_FIND_USE_CMAKE_PATH", "OFF"}}) == "@/env");
    CHECK(install_from_cmake({{"CMAKE_FIND_USE_CMAKE_ENVIRONMENT_PATH", "OFF"}}) == toolkit_root);
  }
  SECTION("the system") {
    CHECK(install_from_cmake({{"CMAKE_FIND_USE_CMAKE_SYSTEM_PATH", "OFF"}}) == "none");
    program("env/bin/nvcc", "");
    set("PATH", "@/env/bin");
    CHECK(install_from_cmake({}) == "@/env");
    CHECK(install_from_cmake({{"CMAKE_FIND_USE_SYSTEM_ENVIRONMENT_PATH", "OFF"}}) == toolkit_root);
  }
}

TEST_CASE_METHOD(PointedWorld, "a product that the drop-in leaves out of the tree is named") {
  venv("venv", "13.0", "cudart crt");
  nccl(under(site, "nvidia/nccl"), "28");
  file(under(site, "nvidia_nccl_cu13-2.28.9.dist-info/RECORD"));
  const std::string answer = answer_to_cmake(
      {{"CALL_FROM", "drop-in"}, {"CALL_PACKAGE", "CUDAToolkit"}, {"CudaPathfinder_SOURCES", "site-packages"}});
  CHECK_THAT(answer, has_text("will not find this install's NCCL."));
  CHECK_THAT(answer, has_text("Fix: pip install \"cuda-toolkit[cccl]==13.0.*\""));
}

TEST_CASE_METHOD(PointedWorld, "a variable in any of the usual spellings names its install") {
  venv("venv", "13.1");
  toolkit("other", "13.2");
  const std::string variable = GENERATE("CMAKE_PREFIX_PATH", "cupti_ROOT", "CUPTI_LIBRARY_PATH", "CUPTI_LIB_DIR");
  set(variable, "@/other");
  CHECK(install_of_cupti() == std::string("@/") + site);
  CHECK_THAT(said(), has_text("not from " + variable + " (@/other, CUDA 13.2)"));
}

TEST_CASE_METHOD(PointedWorld, "the way to choose an install names all that is in the way") {
  venv("venv", "12.9");
  CHECK(install_from_cmake({{"CudaPathfinder_SOURCES", "default-root"}, {"CMAKE_FIND_USE_PACKAGE_ROOT_PATH", "OFF"}}) ==
        "@/system/usr/local/cuda");
  CHECK_THAT(said(), has_text("To use VIRTUAL_ENV, unset CudaPathfinder_SOURCES and unset "
                              "CMAKE_FIND_USE_PACKAGE_ROOT_PATH and set -DCUDAToolkit_ROOT=@/venv"));
}

TEST_CASE_METHOD(PointedWorld, "an install outside the required range is named with that reason, and no option") {
  venv("venv", "12.9");
  CHECK(install_from_cmake({{"CudaPathfinder_REQUIRE_CUDA", "13"}}) == "@/system/usr/local/cuda");
  CHECK_THAT(said(), has_text("not from VIRTUAL_ENV (@/venv, CUDA 12.9), because the build requires CUDA 13."));
  CHECK_FALSE(contains(said(), "To use"));
}

TEST_CASE_METHOD(PointedWorld, "the way to choose an install that lost to the compiler's names that install") {
  toolkit("other", "13.2");
  program("other/bin/nvcc", "");
  set("CUDA_HOME", "@/system/usr/local/cuda");
  const std::string configure = "configure with --fresh, the drop-in and -DCUDAToolkit_ROOT=@/system/usr/local/cuda";

  CHECK(install_from_cmake({{"CMAKE_CUDA_COMPILER_LOADED", "1"}, {"CMAKE_CUDA_COMPILER_TOOLKIT_ROOT", "@/other"}}) ==
        "@/other");
  CHECK_THAT(said(), has_text("To use CUDA_HOME, " + configure));

  CHECK(install_from_cmake({{"CMAKE_CUDA_COMPILER", "@/other/bin/nvcc"}}) == "@/other");
  CHECK_THAT(said(), has_text("To use CUDA_HOME, unset CUDACXX and CMAKE_CUDA_COMPILER, and " + configure));
}
