# An ordinary CUDA project, which knows nothing of CudaPathfinder. Configure it with the drop-in.
cmake_minimum_required(VERSION 3.24)
project(kernel_example LANGUAGES CXX CUDA)

add_executable(kernel main.cu)
install(TARGETS kernel)
