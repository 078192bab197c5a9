#include "jit.h"

#include "nvrtc_options.h"

#include <nvrtc.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static const char source[] = "#include <cuda_fp16.h>\n"
                             "extern \"C\" __global__ void twice(__half* x) {\n"
                             "  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                             "  x[i] = __hadd(x[i], x[i]);\n"
                             "}\n";

// The oldest architecture that CUDA 13 supports. Its PTX runs on every later GPU.
static const int default_architecture = 75;

static bool succeeded(nvrtcResult result, const char* call) {
  if (result != NVRTC_SUCCESS) {
    fprintf(stderr, "error: %s: %s\n", call, nvrtcGetErrorString(result));
  }
  return result == NVRTC_SUCCESS;
}

static void* allocate(size_t size) {
  void* memory = malloc(size);
  if (memory == NULL) {
    fprintf(stderr, "error: out of memory\n");
  }
  return memory;
}

static bool ask_if_nvrtc_knows(int architecture, bool* is_known) {
  int count = 0;
  if (!succeeded(nvrtcGetNumSupportedArchs(&count), "nvrtcGetNumSupportedArchs")) {
    return false;
  }
  int* known = (int*)allocate((size_t)count * sizeof *known);
  const bool ok = known != NULL && succeeded(nvrtcGetSupportedArchs(known), "nvrtcGetSupportedArchs");
  *is_known = false;
  for (int i = 0; ok && i < count; ++i) {
    if (known[i] == architecture) {
      *is_known = true;
    }
  }
  free(known);
  return ok;
}

static void print_log(nvrtcProgram program) {
  size_t size = 0;
  if (!succeeded(nvrtcGetProgramLogSize(program, &size), "nvrtcGetProgramLogSize")) {
    return;
  }
  char* log = (char*)allocate(size);
  if (log != NULL && succeeded(nvrtcGetProgramLog(program, log), "nvrtcGetProgramLog")) {
    fprintf(stderr, "%s\n", log);
  }
  free(log);
}

static bool compile(nvrtcProgram program, const char* target) {
  const char* const options[] = {NVRTC_OPTIONS "--gpu-architecture", target};
  if (!succeeded(nvrtcCompileProgram(program, (int)(sizeof options / sizeof *options), options),
                 "nvrtcCompileProgram")) {
    print_log(program);
    return false;
  }
  size_t size = 0;
  if (!succeeded(nvrtcGetPTXSize(program, &size), "nvrtcGetPTXSize")) {
    return false;
  }
  printf("kernel: %zu bytes of PTX\n", size);
  return true;
}

static char* get_cubin(nvrtcProgram program) {
  size_t size = 0;
  if (!succeeded(nvrtcGetCUBINSize(program, &size), "nvrtcGetCUBINSize")) {
    return NULL;
  }
  char* cubin = (char*)allocate(size);
  if (cubin != NULL && !succeeded(nvrtcGetCUBIN(program, cubin), "nvrtcGetCUBIN")) {
    free(cubin);
    return NULL;
  }
  return cubin;
}

static char* get_ptx(nvrtcProgram program) {
  size_t size = 0;
  if (!succeeded(nvrtcGetPTXSize(program, &size), "nvrtcGetPTXSize")) {
    return NULL;
  }
  char* ptx = (char*)allocate(size);
  if (ptx != NULL && !succeeded(nvrtcGetPTX(program, ptx), "nvrtcGetPTX")) {
    free(ptx);
    return NULL;
  }
  return ptx;
}

char* compile_kernel(int architecture) {
  bool is_known = false;
  if (!ask_if_nvrtc_knows(architecture, &is_known)) {
    return NULL;
  }
  if (!is_known && architecture != 0 && architecture < default_architecture) {
    fprintf(stderr, "error: this NVRTC no longer compiles for sm_%d; use an older CUDA\n", architecture);
    return NULL;
  }

  // A driver rejects the PTX of a later minor release, but takes its cubin. So PTX is only for a GPU that is
  // newer than this NVRTC, whose driver is newer too.
  char target[32];
  if (is_known) {
    snprintf(target, sizeof target, "sm_%d", architecture);
  } else {
    snprintf(target, sizeof target, "compute_%d", default_architecture);
  }

  nvrtcProgram program = NULL;
  if (!succeeded(nvrtcCreateProgram(&program, source, "twice.cu", 0, NULL, NULL), "nvrtcCreateProgram")) {
    return NULL;
  }
  char* image = NULL;
  if (compile(program, target)) {
    image = is_known ? get_cubin(program) : get_ptx(program);
  }
  nvrtcDestroyProgram(&program);
  if (image != NULL && architecture != 0) {
    printf("kernel: compiled for %s\n", target);
  }
  return image;
}
