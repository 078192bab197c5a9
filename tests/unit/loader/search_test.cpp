// The run-time loader's search, with the table of a build that may load CUDA 12 or 13 and has selected nothing.
#include "loader/search.hpp"
#include "support/catch.hpp"
#include "support/world.hpp"

#include <cuda_pathfinder/cuda_pathfinder.hpp>

using namespace test;

namespace {

namespace run_time = cuda_pathfinder::run_time;

struct LoaderWorld : World {
  /// The files in the order in which they would be opened.
  [[nodiscard]] std::string loads(const char* name, int process_major = 0) const {
    const run_time::ComponentRow& component = *run_time::find_row(name);
    Strings files;
    for (const run_time::LoadStep& step : run_time::Search(component, process_major, machine).plan_loading(component)) {
      append(files, step.companions);
      files.push_back(step.library.path);
    }
    return replace_all(shorten(join(files, " ")), "lib/python3.12/site-packages/nvidia/", "");
  }
};

} // namespace

TEST_CASE_METHOD(LoaderWorld, "the loader takes the active venv before a toolkit, and a companion before its library") {
  toolkit("cuda", "13.0");
  set("CUDA_HOME", "@/cuda");
  venv("venv", "12.9");
  CHECK(loads("nvrtc") == "@/venv/cuda_nvrtc/lib/libnvrtc-builtins.so.12.9 @/venv/cuda_nvrtc/lib/libnvrtc.so.12");
}

TEST_CASE_METHOD(LoaderWorld, "the loader keeps to the major that the process has settled on") {
  toolkit("cuda", "13.0");
  set("CMAKE_PREFIX_PATH", "@/cuda");
  venv("venv", "12.9");
  CHECK(loads("cudart", 13) == "@/cuda/lib64/libcudart.so.13");
}

TEST_CASE_METHOD(LoaderWorld, "a root is the loader's only place") {
  venv("venv", "13.1");
  toolkit("cuda", "13.0", "cudart");
  set("CUDAToolkit_ROOT", "@/cuda");
  CHECK(loads("cudart") == "@/cuda/lib64/libcudart.so.13");
  CHECK_THROWS_AS(loads("nvrtc"), cuda_pathfinder::NotFoundError);
}

TEST_CASE_METHOD(LoaderWorld, "the loader refuses a library without its companion") {
  toolkit("cuda", "13.0");
  set("CUDAToolkit_ROOT", "@/cuda");
  remove("cuda/lib64/libnvrtc-builtins.so.13.0");
  CHECK_THROWS_WITH(loads("nvrtc"), has_text("libnvrtc-builtins"));
}

TEST_CASE_METHOD(LoaderWorld, "the loader gives the headers of the library that it would load") {
  toolkit("cuda", "13.0");
  set("CUDA_HOME", "@/cuda");
  conda("env", "13.1");
  set("CONDA_PREFIX", "@/env");
  const run_time::ComponentRow& cupti = *run_time::find_row("cupti");
  const run_time::FoundHeaders headers = run_time::Search(cupti, 0, machine).find_headers(cupti);
  CHECK(headers.is_complete);
  CHECK(shorten(headers.directories.at(0)) == "@/env/targets/x86_64-linux/include");
}
