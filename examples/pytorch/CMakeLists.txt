# A PyTorch extension, which knows nothing of CudaPathfinder. Configure it with the drop-in, or see setup.py.
cmake_minimum_required(VERSION 3.24)
project(pytorch_example LANGUAGES CXX)

find_package(Torch REQUIRED)

add_library(doubling MODULE doubling.cu)
target_link_libraries(doubling PRIVATE torch)
set_target_properties(doubling PROPERTIES PREFIX "" CUDA_STANDARD 20)
