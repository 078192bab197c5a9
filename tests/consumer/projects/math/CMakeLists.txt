# One program for each math library. Each links only that library's target, which must bring all that it needs.
cmake_minimum_required(VERSION 3.24)
project(math LANGUAGES C)
find_package(
  CudaPathfinder
  REQUIRED
  COMPONENTS cublas cublasLt cufft curand cusolver cusparse
)

# Adds a program named `component`. Its header's version macros are <VERSION_MACROS>_MAJOR, _MINOR and _PATCH.
function(add_version_program component)
  cmake_parse_arguments(PARSE_ARGV 1 library "" "HEADER;VERSION_MACROS" "")
  configure_file(print_version.c.in ${component}.c @ONLY)
  add_executable(${component} ${component}.c)
  target_link_libraries(${component} PRIVATE CudaPathfinder::${component})
  cuda_pathfinder_verify(${component})
  install(TARGETS ${component} COMPONENT ${component})
endfunction()

add_version_program(cublas HEADER cublas_v2.h VERSION_MACROS CUBLAS_VER)
add_version_program(cublasLt HEADER cublasLt.h VERSION_MACROS CUBLAS_VER)
add_version_program(cufft HEADER cufft.h VERSION_MACROS CUFFT_VER)
add_version_program(curand HEADER curand.h VERSION_MACROS CURAND_VER)
add_version_program(cusolver HEADER cusolverDn.h VERSION_MACROS CUSOLVER_VER)
add_version_program(cusparse HEADER cusparse.h VERSION_MACROS CUSPARSE_VER)
