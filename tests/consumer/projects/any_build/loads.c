// Opens NVRTC without its header, and tries each major in turn.
#include <dlfcn.h>
#include <stdio.h>

#ifndef LAST_NAME
#define LAST_NAME "libnvrtc.so.13"
#endif

int report(void) {
  int major = 0;
  int minor = 0;
  void* library = dlopen("libnvrtc.so.12", RTLD_NOW);
  library = library ? library : dlopen(LAST_NAME, RTLD_NOW);
  if (library == NULL) {
    puts("cannot open " LAST_NAME); // a linker may keep only this string, and point into it for the name
    return 1;
  }
  int (*version)(int*, int*) = (int (*)(int*, int*))dlsym(library, "nvrtcVersion");
  return version == NULL || version(&major, &minor) != 0 || printf("NVRTC %d.%d\n", major, minor) < 0;
}
