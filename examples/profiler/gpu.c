#include "gpu.h"

#include <cuda.h>
#include <cudaTypedefs.h>
#include <cuda_runtime_api.h>

#include <stdint.h>
#include <stdio.h>

enum { BLOCKS = 4, THREADS = 256, COUNT = BLOCKS * THREADS };

// The bits of 1 and 2 in half precision. The 1024 numbers from 1 on have the 1024 from 2 on as their doubles.
enum { HALF_ONE = 0x3c00, HALF_TWO = 0x4000 };

// A program that links libcuda cannot start without a driver, so these come from the runtime.
static struct {
  PFN_cuGetErrorName_v6000 get_error_name;
  PFN_cuModuleLoadData_v2000 load_module;
  PFN_cuModuleGetFunction_v2000 get_function;
  PFN_cuLaunchKernel_v4000 launch;
  PFN_cuModuleUnload_v2000 unload_module;
} driver;

bool runtime_succeeded(cudaError_t error, const char* call) {
  if (error != cudaSuccess) {
    fprintf(stderr, "error: %s: %s\n", call, cudaGetErrorString(error));
  }
  return error == cudaSuccess;
}

static bool driver_succeeded(CUresult result, const char* call) {
  if (result != CUDA_SUCCESS) {
    const char* name = NULL;
    driver.get_error_name(result, &name);
    fprintf(stderr, "error: %s: %s (%d)\n", call, name != NULL ? name : "unknown error", (int)result);
  }
  return result == CUDA_SUCCESS;
}

bool find_gpu(int* architecture) {
  *architecture = 0;
  int version = 0;
  if (!runtime_succeeded(cudaDriverGetVersion(&version), "cudaDriverGetVersion")) {
    return false;
  }
  // Only the version tells a missing driver from an old one: cudaGetDeviceCount has one error for both.
  if (version == 0) {
    printf("gpu: none; there is no driver\n");
    return true;
  }
  int count = 0;
  const cudaError_t error = cudaGetDeviceCount(&count);
  if (error == cudaErrorNoDevice) {
    printf("gpu: none; the driver finds no device\n");
    return true;
  }
  if (error == cudaErrorInsufficientDriver) {
    printf("gpu: none; the driver is for CUDA %d.%d, which is too old for CUDA %d\n", version / 1000,
           version % 1000 / 10, CUDART_VERSION / 1000);
    return true;
  }
  int major = 0;
  int minor = 0;
  if (!runtime_succeeded(error, "cudaGetDeviceCount") ||
      !runtime_succeeded(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, 0),
                         "cudaDeviceGetAttribute") ||
      !runtime_succeeded(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, 0),
                         "cudaDeviceGetAttribute")) {
    return false;
  }
  *architecture = 10 * major + minor;
  printf("gpu: sm_%d\n", *architecture);
  return true;
}

static bool get_from_driver(const char* name, void** function) {
#if CUDART_VERSION >= 12050
  // CUDA 12.0 has the signatures above, and no driver that runs this program is older.
  const cudaError_t error = cudaGetDriverEntryPointByVersion(name, function, 12000, cudaEnableLegacyStream, NULL);
#elif CUDART_VERSION >= 12000
  const cudaError_t error = cudaGetDriverEntryPoint(name, function, cudaEnableLegacyStream, NULL);
#else
  const cudaError_t error = cudaGetDriverEntryPoint(name, function, cudaEnableLegacyStream);
#endif
  if (!runtime_succeeded(error, "cudaGetDriverEntryPoint")) {
    return false;
  }
  if (*function == NULL) {
    fprintf(stderr, "error: the driver has no %s\n", name);
    return false;
  }
  return true;
}

static bool get_driver_functions(void) {
  return get_from_driver("cuGetErrorName", (void**)&driver.get_error_name) &&
         get_from_driver("cuModuleLoadData", (void**)&driver.load_module) &&
         get_from_driver("cuModuleGetFunction", (void**)&driver.get_function) &&
         get_from_driver("cuLaunchKernel", (void**)&driver.launch) &&
         get_from_driver("cuModuleUnload", (void**)&driver.unload_module);
}

// Returns when the kernel has ended.
static bool launch(const char* image, void* on_device) {
  CUmodule module = NULL;
  if (!driver_succeeded(driver.load_module(&module, image), "cuModuleLoadData")) {
    return false;
  }
  CUfunction kernel = NULL;
  void* arguments[] = {&on_device};
  const bool ok = driver_succeeded(driver.get_function(&kernel, module, "twice"), "cuModuleGetFunction") &&
                  driver_succeeded(driver.launch(kernel, BLOCKS, 1, 1, THREADS, 1, 1, 0, NULL, arguments, NULL),
                                   "cuLaunchKernel") &&
                  runtime_succeeded(cudaDeviceSynchronize(), "cudaDeviceSynchronize");
  return driver_succeeded(driver.unload_module(module), "cuModuleUnload") && ok;
}

static bool check_result(const uint16_t* numbers) {
  for (int i = 0; i < COUNT; ++i) {
    if (numbers[i] != HALF_TWO + i) {
      fprintf(stderr, "error: number %d of the result is 0x%04x, not 0x%04x\n", i, (unsigned)numbers[i],
              (unsigned)(HALF_TWO + i));
      return false;
    }
  }
  printf("kernel: doubled %d numbers\n", COUNT);
  return true;
}

bool run_kernel(const char* image) {
  if (!get_driver_functions()) {
    return false;
  }
  uint16_t numbers[COUNT];
  for (int i = 0; i < COUNT; ++i) {
    numbers[i] = (uint16_t)(HALF_ONE + i);
  }
  // After this call the runtime's context is current, which the driver's functions need.
  void* on_device = NULL;
  if (!runtime_succeeded(cudaMalloc(&on_device, sizeof numbers), "cudaMalloc")) {
    return false;
  }
  const bool ok =
      runtime_succeeded(cudaMemcpy(on_device, numbers, sizeof numbers, cudaMemcpyHostToDevice), "cudaMemcpy") &&
      launch(image, on_device) &&
      runtime_succeeded(cudaMemcpy(numbers, on_device, sizeof numbers, cudaMemcpyDeviceToHost), "cudaMemcpy") &&
      check_result(numbers);
  return runtime_succeeded(cudaFree(on_device), "cudaFree") && ok;
}
