cmake_minimum_required(VERSION 3.24)
project(windows LANGUAGES C)
find_package(CudaPathfinder REQUIRED COMPONENTS cupti nvrtc profiler nvvm)
add_executable(program program.c)
target_link_libraries(
  program
  PRIVATE CudaPathfinder::cupti CudaPathfinder::nvrtc CudaPathfinder::profiler CudaPathfinder::nvvm
)
if(NOT WITHOUT_DEPLOY)
  cuda_pathfinder_deploy(program DESTINATION bin)
endif()
cuda_pathfinder_verify(program)
install(TARGETS program)
