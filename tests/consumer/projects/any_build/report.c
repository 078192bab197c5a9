#include <cuda_runtime_api.h>
#include <stdio.h>

int report(void) {
  int runtime = 0;
  cudaRuntimeGetVersion(&runtime);
  return printf("headers %d, runtime %d\n", CUDART_VERSION, runtime) < 0 || fflush(stdout) != 0;
}
