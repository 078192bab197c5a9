"""Compiles a kernel, and shows which files the module uses."""

from . import _cuda, compile_kernel

print(compile_kernel("#include <cooperative_groups.h>\n#include <mma.h>\n__global__ void kernel() {}"))
for file in _cuda.loaded_files().values():
    print("loaded:", file)
