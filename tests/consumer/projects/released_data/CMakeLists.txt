# A project whose build directory outlives an upgrade of CudaPathfinder. It may use only what the first release has.
cmake_minimum_required(VERSION 3.24)
project(released_data LANGUAGES C)
file(APPEND "${PROJECT_BINARY_DIR}/configure_runs.txt" "run\n")

find_package(CudaPathfinder REQUIRED COMPONENTS cudart nvrtc nvvm)
add_executable(program program.c)
target_link_libraries(program PRIVATE CudaPathfinder::cudart CudaPathfinder::nvrtc CudaPathfinder::nvvm)
# The test puts a wrong file here. The generator expression hides the directory from the checks at configure time.
target_link_options(program PRIVATE "$<1:LINKER:-rpath,${PROJECT_BINARY_DIR}/searched-first>")
cuda_pathfinder_verify(program)
