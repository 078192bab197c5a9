// Opens NVRTC by its plain name, as profilers and JIT compilers do.
#include <dlfcn.h>
#include <nvrtc.h>
#include <stdio.h>

int report(void) {
  int major = 0;
  int minor = 0;
  void* library = dlopen("libnvrtc.so", RTLD_NOW);
  nvrtcResult (*version)(int*, int*) = library ? (nvrtcResult (*)(int*, int*))dlsym(library, "nvrtcVersion") : NULL;
  return version == NULL || version(&major, &minor) != NVRTC_SUCCESS || printf("NVRTC %d.%d\n", major, minor) < 0;
}
