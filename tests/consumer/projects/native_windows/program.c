// Calls CUPTI, compiles a kernel, and prints where the DLLs were loaded from.
#include <cuda_profiler_api.h>
#include <cupti.h>
#include <nvrtc.h>

#include <stdio.h>
#include <windows.h>

static void print_file_of(const char* dll) {
  enum { size = 512 };
  wchar_t wide[size];
  char path[size];
  void* module = GetModuleHandleA(dll);
  if (module != NULL && GetModuleFileNameW(module, wide, size) != 0) {
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, size, NULL, NULL);
    puts(path);
  }
}

int main(void) {
  uint32_t cupti = 0;
  cuptiGetVersion(&cupti);
  puts(cupti == CUPTI_API_VERSION ? "CUPTI matches its header" : "CUPTI differs from its header");

  nvrtcProgram program = NULL;
  nvrtcCreateProgram(&program, "__global__ void one(int* x) { *x = 1; }", "one.cu", 0, NULL, NULL);
  puts(nvrtcGetErrorString(nvrtcCompileProgram(program, 0, NULL)));
  print_file_of("cupti64_2025.3.1.dll");
  print_file_of("nvrtc64_130_0.dll");
  return 0;
}
