// Has opener.c open NVRTC.
#include <nvrtc.h>
#include <stdio.h>

void* function_of(const char* file, const char* name);

int report(void) {
  int major = 0;
  int minor = 0;
  nvrtcResult (*version)(int*, int*) = (nvrtcResult (*)(int*, int*))function_of("libnvrtc.so.13", "nvrtcVersion");
  return version == NULL || version(&major, &minor) != NVRTC_SUCCESS || printf("NVRTC %d.%d\n", major, minor) < 0;
}
