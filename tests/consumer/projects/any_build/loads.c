// Opens NVRTC without its header, and tries each major in turn.
#include <dlfcn.h>
#include <stdio.h>

#ifndef SELECTED_NAME
#define SELECTED_NAME "libnvrtc.so.13"
#endif

int report(void) {
  int major = 0;
  int minor = 0;
  void* library = dlopen("libnvrtc.so.12", RTLD_NOW);
  library = library ? library : dlopen(SELECTED_NAME, RTLD_NOW);
  int (*version)(int*, int*) = library ? (int (*)(int*, int*))dlsym(library, "nvrtcVersion") : NULL;
  return version == NULL || version(&major, &minor) != 0 || printf("NVRTC %d.%d\n", major, minor) < 0;
}
