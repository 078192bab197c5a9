// Finds the GPU, and runs the kernel on it. A function that returns false has printed why.
#pragma once

#include <cuda_runtime_api.h>

#include <stdbool.h>

bool runtime_succeeded(cudaError_t error, const char* call);

// Sets `architecture` to that of the first GPU, such as 90 for sm_90.
// To have no GPU, or no driver that is new enough for this CUDA, is not an error, and sets it to 0.
bool find_gpu(int* architecture);

// Copies numbers to the GPU, launches the kernel `twice` of `image` on them, and checks what comes back.
bool run_kernel(const char* image);
