# A program that includes HEADER and refers to SYMBOL of COMPONENT, and prints what is loaded.
cmake_minimum_required(VERSION 3.24)
project(component LANGUAGES C)
find_package(CudaPathfinder REQUIRED COMPONENTS ${COMPONENT})
add_executable(program program.c)
target_compile_definitions(program PRIVATE "HEADER=<${HEADER}>" SYMBOL=${SYMBOL})
target_link_libraries(program PRIVATE CudaPathfinder::${COMPONENT})
cuda_pathfinder_verify(program)
