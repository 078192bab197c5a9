cmake_minimum_required(VERSION 3.24)
project(profiler_example LANGUAGES C)

find_package(CudaPathfinder REQUIRED COMPONENTS cupti nvrtc profiler)

add_executable(profiler main.c gpu.c jit.c trace.c)
target_link_libraries(profiler PRIVATE CudaPathfinder::cupti CudaPathfinder::nvrtc CudaPathfinder::profiler)
cuda_pathfinder_deploy(profiler DESTINATION bin)
cuda_pathfinder_verify(profiler)
install(TARGETS profiler)

# NVRTC needs the same headers at run time, as -I options.
set(options "")
foreach(directory IN LISTS CudaPathfinder_nvrtc_INCLUDE_DIRS)
  string(REPLACE "\"" "\\\"" directory "${directory}")
  string(APPEND options "\"-I${directory}\", ")
endforeach()
file(CONFIGURE OUTPUT nvrtc_options.h CONTENT "#define NVRTC_OPTIONS @options@\n" @ONLY)
target_include_directories(profiler PRIVATE "${PROJECT_BINARY_DIR}")
