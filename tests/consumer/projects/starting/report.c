#include "../jit/chips.h"

#include <cuda_runtime_api.h>
#include <cupti.h>
#include <dlfcn.h>
#include <nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(USE_LOADER)
#include <cuda_pathfinder/cuda_pathfinder.h>
#define FUNCTION(component, file, name) ((__typeof__(&(name)))cuda_pathfinder_dlsym(component, #name))
#define LAST_ERROR cuda_pathfinder_error_message()
#elif defined(OPENS_THEM)
static void* symbol_in(const char* file, const char* name) {
  void* library = dlopen(file, RTLD_NOW);
  return library != NULL ? dlsym(library, name) : NULL;
}
#define FUNCTION(component, file, name) ((__typeof__(&(name)))symbol_in(file, #name))
#define LAST_ERROR dlerror()
#else
#define FUNCTION(component, file, name) (&(name))
#define LAST_ERROR ""
#endif

// This makes CUPTI and NVRTC open their companions, which takes long.
static void use_companions(void) {
  struct chips chips = {sizeof chips, NULL, 0, NULL};
  FUNCTION("cupti", "libcupti.so", cuptiProfilerHostGetSupportedChips)(&chips);
  nvrtcProgram program = NULL;
  FUNCTION("nvrtc", "libnvrtc.so", nvrtcCreateProgram)(&program, "__global__ void kernel() {}", "kernel.cu", 0, NULL,
                                                       NULL);
  FUNCTION("nvrtc", "libnvrtc.so", nvrtcCompileProgram)(program, 0, NULL);
}

static int has_libraries(void) {
  void* volatile function = (void*)FUNCTION("cudart", "libcudart.so.13", cudaRuntimeGetVersion);
  function = function != NULL ? (void*)FUNCTION("cupti", "libcupti.so", cuptiGetVersion) : NULL;
  function = function != NULL ? (void*)FUNCTION("nvrtc", "libnvrtc.so", nvrtcVersion) : NULL;
  return function != NULL;
}

int report(void) {
  char line[8192];
  if (!has_libraries()) {
    fprintf(stderr, "%s\n", LAST_ERROR);
    return 1;
  }
  if (getenv("SKIP_COMPANIONS") == NULL) {
    use_companions();
  }
  FILE* maps = fopen("/proc/self/maps", "r");
  while (fgets(line, sizeof line, maps) != NULL) {
    if (strstr(line, "/libcu") != NULL || strstr(line, "/libnv") != NULL || strstr(line, "/libown") != NULL) {
      printf("loaded: %s", strchr(line, '/'));
    }
  }
  fclose(maps);
  return fflush(stdout);
}
