// Compiles a kernel with the library and the headers that the loader gives.
#include <cuda_pathfinder/cuda_pathfinder.hpp>
#include <iostream>
#include <nvrtc.h>

int main() try {
  const auto& nvrtc = cuda_pathfinder::load_library("nvrtc");
  std::vector<std::string> options;
  for (const auto& directory : cuda_pathfinder::find_include_directories("nvrtc")) {
    options.push_back("-I" + directory.string());
  }
  std::cout << nvrtc.path.string() << '\n';
  std::vector<const char*> pointers;
  for (const std::string& option : options) {
    std::cout << option << '\n';
    pointers.push_back(option.c_str());
  }
  const char* source = "#include <cuda_fp16.h>\n#include <cuda/std/atomic>\n#include <cooperative_groups.h>\n"
                       "#include <mma.h>\n__global__ void kernel() {}";
  nvrtcProgram program = nullptr;
  nvrtc.symbol<decltype(nvrtcCreateProgram)>("nvrtcCreateProgram")(&program, source, "kernel.cu", 0, nullptr, nullptr);
  const auto compile = nvrtc.symbol<decltype(nvrtcCompileProgram)>("nvrtcCompileProgram");
  const nvrtcResult result = compile(program, static_cast<int>(pointers.size()), pointers.data());
  std::cout << nvrtc.symbol<decltype(nvrtcGetErrorString)>("nvrtcGetErrorString")(result) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
