// Prints the releases that it was built with, and runs a kernel if there is a GPU.
#include <cuda_fp16.h>

#include <cstdio>

__global__ void halve(float* value) { *value = __half2float(__hmul(__float2half(*value), __float2half(0.5F))); }

int main() {
  int runtime = 0;
  cudaRuntimeGetVersion(&runtime);
  std::printf("nvcc %d.%d, headers %d.%d, runtime %d.%d\n", __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__,
              CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, runtime / 1000, runtime % 1000 / 10);

  float* value = nullptr;
  if (const cudaError_t error = cudaMallocManaged(&value, sizeof(float)); error != cudaSuccess) {
    std::printf("The kernel is not run: %s\n", cudaGetErrorString(error));
    return 0;
  }
  *value = 84;
  halve<<<1, 1>>>(value);
  if (const cudaError_t error = cudaDeviceSynchronize(); error != cudaSuccess) {
    std::printf("The kernel failed: %s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("Half of 84 is %g\n", *value);
  cudaFree(value);
}
