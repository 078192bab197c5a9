cmake_minimum_required(VERSION 3.24)
project(loader_example LANGUAGES CXX)

find_package(CudaPathfinder REQUIRED COMPONENTS loader cupti_headers nvrtc_headers)

add_executable(jit main.cpp)
target_link_libraries(jit PRIVATE CudaPathfinder::loader CudaPathfinder::cupti_headers CudaPathfinder::nvrtc_headers)
