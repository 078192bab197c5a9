// Compiles the kernel with NVRTC. This needs no GPU and no driver.
#pragma once

// Returns a cubin or PTX with the kernel `twice`, which doubles one half-precision number in each thread.
// `architecture` is the GPU's, such as 90 for sm_90, or 0 where there is none.
// The caller frees the result. After an error, which is printed, it is NULL.
char* compile_kernel(int architecture);
