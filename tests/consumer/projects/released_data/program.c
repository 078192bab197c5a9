// Calls cudart, NVRTC and NVVM, and prints every loaded file. It needs no GPU.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): dl_iterate_phdr
#include <cuda_runtime_api.h>
#include <nvrtc.h>

#include <link.h>
#include <stdio.h>

// Declared here, since nvvm.h lies outside the include directory that the linter is given.
int nvvmVersion(int* major, int* minor);

static int print_file(struct dl_phdr_info* library, size_t size, void* data) {
  (void)size;
  (void)data;
  printf("loaded: %s\n", library->dlpi_name);
  return 0;
}

int main(void) {
  int major = 0;
  int minor = 0;
  if (nvvmVersion(&major, &minor) != 0 || nvrtcVersion(&major, &minor) != NVRTC_SUCCESS) {
    return 1;
  }
  printf("NVRTC %d.%d, %s\n", major, minor, cudaGetErrorName(cudaSuccess));
  dl_iterate_phdr(print_file, NULL);
  return 0;
}
