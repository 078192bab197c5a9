// Python.h needs Microsoft's C runtime, so this module is opened with ctypes, which finds DLLs as an import does.
#include <nvrtc.h>

__declspec(dllexport) int nvrtc_major(void) {
  int major = 0;
  int minor = 0;
  nvrtcVersion(&major, &minor);
  return major;
}
