// Compiles a kernel with NVRTC, and shows that the headers and the loaded libraries are of one release.
// It needs no GPU and no driver.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): dl_iterate_phdr
#endif

#include "nvrtc_options.h"

#include <cuda_profiler_api.h>
#include <cuda_runtime_api.h>
#include <cupti.h>
#include <nvrtc.h>

#include <link.h>
#include <stdio.h>
#include <string.h>

static const char kernel[] = "#include <cuda_fp16.h>\n"
                             "extern \"C\" __global__ void twice(__half* x) { *x = __hadd(*x, *x); }\n";

static int compile_kernel(void) {
  const char* const options[] = {NVRTC_OPTIONS "--gpu-architecture=compute_75"};
  nvrtcProgram program = NULL;
  nvrtcResult result = nvrtcCreateProgram(&program, kernel, "twice.cu", 0, NULL, NULL);
  if (result == NVRTC_SUCCESS) {
    result = nvrtcCompileProgram(program, (int)(sizeof options / sizeof *options), options);
  }
  size_t size = 0;
  if (result == NVRTC_SUCCESS && nvrtcGetPTXSize(program, &size) == NVRTC_SUCCESS) {
    printf("kernel: %zu bytes of PTX\n", size);
  } else {
    static char log[1 << 16];
    if (nvrtcGetProgramLogSize(program, &size) == NVRTC_SUCCESS && size <= sizeof log) {
      nvrtcGetProgramLog(program, log);
    }
    printf("kernel: %s\n%s\n", nvrtcGetErrorString(result), log);
  }
  nvrtcDestroyProgram(&program);
  return result == NVRTC_SUCCESS ? 0 : 1;
}

static int print_if_nvidia(struct dl_phdr_info* library, size_t size, void* data) {
  (void)size;
  (void)data;
  const char* name = strrchr(library->dlpi_name, '/');
  if (name != NULL && (strncmp(name, "/libcu", 6) == 0 || strncmp(name, "/libnv", 6) == 0)) {
    printf("loaded: %s\n", library->dlpi_name);
  }
  return 0;
}

int main(void) {
  int runtime = 0;
  int driver = 0;
  cudaRuntimeGetVersion(&runtime);
  cudaDriverGetVersion(&driver);
  printf("cudart: header %d, library %d\n", CUDART_VERSION, runtime);

  // Without a driver, CUPTI 13.2 crashes in this call.
  uint32_t cupti = 0;
  if ((driver != 0 || CUPTI_API_VERSION / 100 != 1302) && cuptiGetVersion(&cupti) == CUPTI_SUCCESS) {
    printf("cupti: header %d, library %u\n", CUPTI_API_VERSION, cupti);
  } else {
    printf("cupti: header %d; the library tells its version only with a driver\n", CUPTI_API_VERSION);
  }

  int major = 0;
  int minor = 0;
  nvrtcVersion(&major, &minor);
  printf("nvrtc: library %d.%d\n", major, minor);

  const cudaError_t started = cudaProfilerStart();
  const int status = compile_kernel();
  cudaProfilerStop();
  printf("profiler: %s\n", started == cudaSuccess ? "started and stopped" : "linked; there is no GPU to profile");

  dl_iterate_phdr(print_if_nvidia, NULL);
  return status;
}
