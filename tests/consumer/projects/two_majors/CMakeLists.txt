# A Python module for CUDA 12 and 13 at once.
cmake_minimum_required(VERSION 3.24)
project(two_majors LANGUAGES C CXX)
find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
set(CudaPathfinder_LOADER_CUDA_MAJORS 12 13)
find_package(CudaPathfinder REQUIRED COMPONENTS loader nvrtc_headers)
python_add_library(two_majors MODULE WITH_SOABI module.c)
target_link_libraries(two_majors PRIVATE CudaPathfinder::loader CudaPathfinder::nvrtc_headers)
cuda_pathfinder_wheel_install(two_majors DESTINATION .)
