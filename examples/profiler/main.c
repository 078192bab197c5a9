// Compiles a kernel with NVRTC, launches it, and prints its CUPTI activity trace. Without a GPU it only compiles.
// Either way it shows that the headers and the loaded libraries are of one release.
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): dl_iterate_phdr
#endif

#include "gpu.h"
#include "jit.h"
#include "trace.h"

#include <cuda_profiler_api.h>
#include <cuda_runtime_api.h>
#include <cupti.h>
#include <nvrtc.h>

#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_versions(void) {
  int runtime = 0;
  int driver = 0;
  cudaRuntimeGetVersion(&runtime);
  cudaDriverGetVersion(&driver);
  printf("cudart: header %d, library %d\n", CUDART_VERSION, runtime);

  // Without a driver, CUPTI 13.2 crashes in this call, and later releases are not asked either.
  uint32_t cupti = 0;
  if ((driver != 0 || CUPTI_API_VERSION < 130200) && cuptiGetVersion(&cupti) == CUPTI_SUCCESS) {
    printf("cupti: header %d, library %u\n", CUPTI_API_VERSION, cupti);
  } else {
    printf("cupti: header %d; the library tells its version only with a driver\n", CUPTI_API_VERSION);
  }

  int major = 0;
  int minor = 0;
  nvrtcVersion(&major, &minor);
  printf("nvrtc: library %d.%d\n", major, minor);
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

// The two calls mark the work for tools such as Nsight. The trace does not need them.
static bool run_marked(const char* image) {
  if (!runtime_succeeded(cudaProfilerStart(), "cudaProfilerStart")) {
    return false;
  }
  const bool ok = run_kernel(image);
  return runtime_succeeded(cudaProfilerStop(), "cudaProfilerStop") && ok;
}

static bool profile(const char* image) {
  if (!start_trace()) {
    return false;
  }
  const bool ran = run_marked(image);
  const bool traced = stop_trace();
  return ran && traced;
}

static bool compile_and_profile(void) {
  int architecture = 0;
  if (!find_gpu(&architecture)) {
    return false;
  }
  char* image = compile_kernel(architecture);
  if (image == NULL) {
    return false;
  }
  bool ok = true;
  if (architecture == 0) {
    printf("profiler: linked; there is no GPU to profile\n");
  } else if (profile(image)) {
    printf("profiler: started and stopped\n");
  } else {
    ok = false;
  }
  free(image);
  return ok;
}

int main(void) {
  // This keeps errors in their place where both streams go to one file.
  setvbuf(stdout, NULL, _IOLBF, 0);
  print_versions();
  const bool ok = compile_and_profile();
  dl_iterate_phdr(print_if_nvidia, NULL);
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
