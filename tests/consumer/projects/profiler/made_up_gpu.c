// A runtime and a driver whose GPU is an array.
#include "made_up.h"

#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cuda_runtime_api.h>

#include <elf.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static uint16_t memory[4096];
static size_t allocated;
static bool has_context;
static char the_module;
static char the_kernel;

const char* cudaGetErrorString(cudaError_t error) {
  return error == cudaErrorUnknown ? "made-up error" : "another error";
}

cudaError_t cudaRuntimeGetVersion(int* runtimeVersion) {
  *runtimeVersion = CUDART_VERSION;
  return cudaSuccess;
}

cudaError_t cudaDriverGetVersion(int* driverVersion) {
  *driverVersion = number_in("DRIVER");
  return call("cudaDriverGetVersion()");
}

cudaError_t cudaGetDeviceCount(int* count) {
  const cudaError_t error = call("cudaGetDeviceCount()");
  if (number_in("DRIVER") / 1000 < CUDART_VERSION / 1000) {
    return cudaErrorInsufficientDriver;
  }
  if (number_in("GPU") == 0) {
    return cudaErrorNoDevice;
  }
  *count = 1;
  return error;
}

cudaError_t cudaDeviceGetAttribute(int* value, enum cudaDeviceAttr attr, int device) {
  if (attr == cudaDevAttrComputeCapabilityMajor) {
    *value = number_in("GPU") / 10;
    return call("cudaDeviceGetAttribute(major, device %d)", device);
  }
  require(attr == cudaDevAttrComputeCapabilityMinor, "only the architecture is made up");
  *value = number_in("GPU") % 10;
  return call("cudaDeviceGetAttribute(minor, device %d)", device);
}

cudaError_t cudaProfilerStart(void) { return call("cudaProfilerStart()"); }
cudaError_t cudaProfilerStop(void) { return call("cudaProfilerStop()"); }
cudaError_t cudaDeviceSynchronize(void) { return call("cudaDeviceSynchronize()"); }

cudaError_t cudaMalloc(void** devPtr, size_t size) {
  require(size <= sizeof memory, "the GPU has so much memory");
  has_context = true;
  allocated = size;
  *devPtr = memory;
  return call("cudaMalloc(%zu bytes)", size);
}

cudaError_t cudaFree(void* devPtr) {
  require(devPtr == memory, "cudaFree gets what cudaMalloc gave");
  allocated = 0;
  return call("cudaFree()");
}

cudaError_t cudaMemcpy(void* dst, const void* src, size_t count, enum cudaMemcpyKind kind) {
  require(count <= allocated, "a copy stays in its allocation");
  memcpy(dst, src, count);
  if (kind == cudaMemcpyHostToDevice) {
    require(dst == memory, "a copy to the device goes there");
    return call("cudaMemcpy(to the device, %zu bytes)", count);
  }
  require(kind == cudaMemcpyDeviceToHost && src == memory, "a copy to the host comes from the device");
  return call("cudaMemcpy(to the host, %zu bytes)", count);
}

static CUresult get_error_name(CUresult error, const char** name) {
  *name = error == CUDA_ERROR_UNKNOWN ? "CUDA_ERROR_UNKNOWN" : NULL;
  return *name != NULL ? CUDA_SUCCESS : CUDA_ERROR_INVALID_VALUE;
}

static CUresult load_module(CUmodule* module, const void* image) {
  require(has_context, "a module needs a context");
  *module = (CUmodule)&the_module;
  if (memcmp(image, ELFMAG, SELFMAG) == 0) {
    // Version 8 of the format moved the architecture to the second byte of the flags.
    const Elf64_Ehdr* header = image;
    const unsigned flags = header->e_ident[EI_ABIVERSION] >= 8 ? header->e_flags >> 8 : header->e_flags;
    return call("cuModuleLoadData(cubin for %u)", flags & 0xff);
  }
  const char* target = strstr(image, ".target sm_");
  require(target != NULL && strstr(image, ".entry twice(") != NULL, "an image is a cubin or the kernel's PTX");
  return call("cuModuleLoadData(PTX for %d)", atoi(target + strlen(".target sm_")));
}

static CUresult get_function(CUfunction* function, CUmodule module, const char* name) {
  require(module == (CUmodule)&the_module, "a function comes from the loaded module");
  *function = (CUfunction)&the_kernel;
  return call("cuModuleGetFunction(%s)", name);
}

static CUresult launch(CUfunction function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned block_x,
                       unsigned block_y, unsigned block_z, unsigned shared, CUstream stream, void** arguments,
                       void** extra) {
  require(function == (CUfunction)&the_kernel, "the module's function is launched");
  require(shared == 0 && stream == NULL && extra == NULL, "only a plain launch is made up");
  require(*(void**)arguments[0] == memory, "the first argument points to the device pointer");
  const size_t threads = (size_t)grid_x * block_x;
  require(threads * sizeof *memory <= allocated, "the kernel stays in its allocation");
  for (size_t i = 0; i < threads; ++i) {
    // One more in the exponent doubles a half-precision number.
    memory[i] += 1 << 10;
  }
  if (is_set_to("FAULT", "wrong_result")) {
    memory[threads - 1] = 0;
  }
  return call("cuLaunchKernel(grid %ux%ux%u, block %ux%ux%u)", grid_x, grid_y, grid_z, block_x, block_y, block_z);
}

static CUresult unload_module(CUmodule module) {
  require(module == (CUmodule)&the_module, "the loaded module is unloaded");
  return call("cuModuleUnload()");
}

cudaError_t cudaGetDriverEntryPointByVersion(const char* symbol, void** funcPtr, unsigned int cudaVersion,
                                             unsigned long long flags,
                                             enum cudaDriverEntryPointQueryResult* driverStatus) {
  require(cudaVersion <= (unsigned)number_in("DRIVER"), "no later version is asked for than the driver's");
  require(flags == cudaEnableLegacyStream && driverStatus == NULL, "only the plain functions are made up");
  *funcPtr = NULL;
  if (strcmp(symbol, "cuGetErrorName") == 0) {
    *funcPtr = (void*)get_error_name;
  } else if (strcmp(symbol, "cuModuleLoadData") == 0) {
    *funcPtr = (void*)load_module;
  } else if (strcmp(symbol, "cuModuleGetFunction") == 0) {
    *funcPtr = (void*)get_function;
  } else if (strcmp(symbol, "cuLaunchKernel") == 0 && !is_set_to("FAULT", "missing_function")) {
    *funcPtr = (void*)launch;
  } else if (strcmp(symbol, "cuModuleUnload") == 0) {
    *funcPtr = (void*)unload_module;
  }
  return call("cudaGetDriverEntryPointByVersion(%s, %u)", symbol, cudaVersion);
}
