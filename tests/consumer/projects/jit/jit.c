// Compiles a kernel, and asks CUPTI for its chips. That makes both open their companions. Then it prints what is loaded
// then.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): dl_iterate_phdr
#include "chips.h"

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
  // CUPTI opens its companion with RTLD_DEEPBIND, which a sanitizer refuses.
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  struct chips chips = {sizeof chips, NULL, 0, NULL};
  cuptiProfilerHostGetSupportedChips(&chips);
#endif
  nvrtcProgram program = NULL;
  nvrtcCreateProgram(&program, "__global__ void kernel() {}", "kernel.cu", 0, NULL, NULL);
  const nvrtcResult status = nvrtcCompileProgram(program, 0, NULL);
  nvrtcDestroyProgram(&program);
  return status != NVRTC_SUCCESS || function == NULL || dl_iterate_phdr(print, NULL) != 0;
}
