// Calls into each DLL, compiles a kernel, and prints where the DLLs were loaded from.
#include <cuda_profiler_api.h>
#include <cupti.h>
#include <nvrtc.h>
#include <nvvm.h>

#include <stdio.h>
#include <windows.h>

#include <psapi.h>

int main(void) {
  uint32_t cupti = 0;
  int major = 0;
  int minor = 0;
  cuptiGetVersion(&cupti);
  nvvmVersion(&major, &minor);
  cudaProfilerStop();
  printf("cupti %s, nvvm %d\n", cupti == CUPTI_API_VERSION ? "matches" : "differs", major);

  nvrtcProgram program = NULL;
  nvrtcCreateProgram(&program, "__global__ void one(int* x) { *x = 1; }", "one.cu", 0, NULL, NULL);
  printf("kernel: %s\n", nvrtcGetErrorString(nvrtcCompileProgram(program, 0, NULL)));

  HMODULE modules[256];
  DWORD size = 0;
  K32EnumProcessModules(GetCurrentProcess(), modules, sizeof modules, &size);
  for (DWORD index = 0; index < size / sizeof(void*) && index < 256; ++index) {
    char path[MAX_PATH];
    GetModuleFileNameA(modules[index], path, sizeof path);
    printf("module %s\n", path);
  }
  return 0;
}
