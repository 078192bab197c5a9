// Compiles a kernel, which makes NVRTC open its builtins, and prints what is loaded then.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): dl_iterate_phdr
#include <cupti.h>
#include <link.h>
#include <nvrtc.h>
#include <stdio.h>

static int print(struct dl_phdr_info* library, size_t size, void* data) {
  (void)size;
  (void)data;
  return printf("loaded: %s\n", library->dlpi_name) < 0;
}

int jit(void) {
  CUptiResult (*volatile function)(uint32_t*) = cuptiGetVersion;
  nvrtcProgram program = NULL;
  nvrtcCreateProgram(&program, "__global__ void kernel() {}", "kernel.cu", 0, NULL, NULL);
  const nvrtcResult status = nvrtcCompileProgram(program, 0, NULL);
  nvrtcDestroyProgram(&program);
  return status != NVRTC_SUCCESS || function == NULL || dl_iterate_phdr(print, NULL) != 0;
}
