# One file of each kind that can use NVIDIA's libraries. Each prints the ones that its process has.
cmake_minimum_required(VERSION 3.24)
project(starting LANGUAGES C CXX)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(CudaPathfinder REQUIRED COMPONENTS loader cudart cupti nvrtc)
set(linked CudaPathfinder::cudart CudaPathfinder::cupti CudaPathfinder::nvrtc)
set(headers ${linked})
list(TRANSFORM headers APPEND _headers)

add_library(own SHARED own.c)
add_executable(host host.c)
target_link_libraries(host PRIVATE ${CMAKE_DL_LIBS})

add_executable(program main.c report.c)
target_link_libraries(program PRIVATE ${linked})
add_executable(with_own_library main.c report.c)
target_link_libraries(with_own_library PRIVATE -Wl,--push-state,--no-as-needed own -Wl,--pop-state ${linked})
set_property(TARGET with_own_library PROPERTY INSTALL_RPATH $ORIGIN)
add_library(shared SHARED report.c)
target_link_libraries(shared PRIVATE ${linked})
python_add_library(module MODULE module.c report.c)
target_link_libraries(module PRIVATE ${linked})
add_executable(opener main.c report.c)
target_compile_definitions(opener PRIVATE OPENS_THEM)
target_link_libraries(opener PRIVATE ${headers} ${CMAKE_DL_LIBS})
add_executable(loader main.c report.c)
target_compile_definitions(loader PRIVATE USE_LOADER)
target_link_libraries(loader PRIVATE ${headers} CudaPathfinder::loader)

set(
  targets
  program
  with_own_library
  shared
  module
  opener
  loader
)
install(TARGETS ${targets} own DESTINATION package)
if(HEADERS)
  set(headers_of_bundle HEADERS package/include)
endif()
if(BUNDLE)
  foreach(target IN LISTS targets)
    cuda_pathfinder_deploy(${target} DESTINATION package/nvidia BUNDLE ${headers_of_bundle})
  endforeach()
endif()
