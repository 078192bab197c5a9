// Prints the releases that it was built with, and runs a kernel if there is a GPU.
#include <cuda_fp16.h>

#include <cstdio>

__global__ void halve(float* value) { *value = __half2float(__hmul(__float2half(*value), __float2half(0.5F))); }

bool succeeds(cudaError_t error) {
  if (error != cudaSuccess) {
    std::printf("The kernel failed: %s\n", cudaGetErrorString(error));
  }
  return error == cudaSuccess;
}

int main() {
  int runtime = 0;
  cudaRuntimeGetVersion(&runtime);
#ifdef __NVCC__
  std::printf("nvcc %d.%d, ", __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__);
#endif
  std::printf("headers %d.%d, runtime %d.%d\n", CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, runtime / 1000,
              runtime % 1000 / 10);

  int driver = 0;
  int gpus = 0;
  cudaDriverGetVersion(&driver);
  const cudaError_t error = cudaGetDeviceCount(&gpus);
  if (driver == 0 || error == cudaErrorNoDevice || error == cudaErrorStubLibrary) {
    std::printf("The kernel is not run: %s\n", driver == 0 ? "there is no driver" : cudaGetErrorString(error));
    return 0;
  }

  float value = 84;
  float* on_gpu = nullptr;
  if (!succeeds(error) || !succeeds(cudaMalloc(&on_gpu, sizeof value)) ||
      !succeeds(cudaMemcpy(on_gpu, &value, sizeof value, cudaMemcpyHostToDevice))) {
    return 1;
  }
  halve<<<1, 1>>>(on_gpu);
  // Only cudaGetLastError tells of a launch that has failed, as one does without code for this GPU.
  if (!succeeds(cudaGetLastError()) || !succeeds(cudaMemcpy(&value, on_gpu, sizeof value, cudaMemcpyDeviceToHost))) {
    return 1;
  }
  cudaFree(on_gpu);
  std::printf("Half of 84 is %g\n", value);
  return value == 42 ? 0 : 1;
}
