# Compiles only where the loader has its released declarations, and calls its functions as it is told.
cmake_minimum_required(VERSION 3.24)
project(released_loader LANGUAGES CXX)
find_package(CudaPathfinder REQUIRED COMPONENTS loader nvrtc_headers)
if(NOT CudaPathfinder_loader_FOUND)
  message(FATAL_ERROR "CudaPathfinder_loader_FOUND is false.")
endif()
add_executable(calls calls.cpp declarations.cpp)
target_link_libraries(calls PRIVATE CudaPathfinder::loader CudaPathfinder::nvrtc_headers ${CMAKE_DL_LIBS})
