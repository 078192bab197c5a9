// Opens CUPTI and NVRTC itself, so it starts without them, and compiles a kernel where they are present.
#include <cuda_pathfinder/cuda_pathfinder.hpp>
#include <nvrtc.h>

#include <iostream>

namespace {

int compile_kernel(const cuda_pathfinder::LoadedLibrary& nvrtc) {
  std::vector<std::string> includes;
  for (const auto& directory : cuda_pathfinder::find_include_directories("nvrtc")) {
    includes.push_back("-I" + directory.string());
  }
  std::vector<const char*> options;
  options.reserve(includes.size());
  for (const std::string& include : includes) {
    options.push_back(include.c_str());
  }
  const char* kernel = "#include <cuda_fp16.h>\n__global__ void twice(__half* x) { *x = __hadd(*x, *x); }\n";
  nvrtcProgram program = nullptr;
  nvrtc.symbol<decltype(nvrtcCreateProgram)>("nvrtcCreateProgram")(&program, kernel, "twice.cu", 0, nullptr, nullptr);
  const nvrtcResult result = nvrtc.symbol<decltype(nvrtcCompileProgram)>("nvrtcCompileProgram")(
      program, static_cast<int>(options.size()), options.data());
  std::cout << "kernel: " << nvrtc.symbol<decltype(nvrtcGetErrorString)>("nvrtcGetErrorString")(result) << '\n';
  nvrtc.symbol<decltype(nvrtcDestroyProgram)>("nvrtcDestroyProgram")(&program);
  return result == NVRTC_SUCCESS ? 0 : 1;
}

} // namespace

int main() {
  if (const auto cupti = cuda_pathfinder::try_load_library("cupti")) {
    std::cout << "cupti: " << cupti->path.generic_string() << " (found via " << cupti->found_via << ")\n";
  } else {
    std::cout << "Running without profiling.\n" << cupti.error->what() << '\n';
  }
  try {
    const auto& nvrtc = cuda_pathfinder::load_library("nvrtc");
    std::cout << "nvrtc: " << nvrtc.path.generic_string() << " (found via " << nvrtc.found_via << ")\n";
    return compile_kernel(nvrtc);
  } catch (const cuda_pathfinder::NotFoundError& error) {
    std::cout << "Running without a compiler.\n" << error.what() << '\n';
    return 0;
  }
}
