cmake_minimum_required(VERSION 3.24)
project(cuda_versions LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(CudaPathfinder REQUIRED COMPONENTS cupti nvrtc)
message(STATUS "Declare as dependencies: ${CudaPathfinder_WHEEL_REQUIREMENTS}")

python_add_library(_native MODULE WITH_SOABI native.c)
target_link_libraries(_native PRIVATE CudaPathfinder::cupti CudaPathfinder::nvrtc)
cuda_pathfinder_wheel_install(_native DESTINATION cuda_versions PRELOAD cuda_versions/_cuda.py)
