#include <cupti.h>
#include <nvrtc.h>
#include <stdio.h>

int main(void) {
  int major = 0;
  int minor = 0;
  uint32_t cupti = 0;
  nvrtcVersion(&major, &minor);
  cuptiGetVersion(&cupti);
  printf("NVRTC %d.%d, CUPTI %u\n", major, minor, cupti);
  return 0;
}
