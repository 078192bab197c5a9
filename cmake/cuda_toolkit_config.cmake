# Runs in the project's own scope, for each find_package(CUDAToolkit) under the drop-in.
_cuda_pathfinder_cuda_toolkit()

# FindCUDAToolkit does these too, and projects lean on that.
include(FindPackageHandleStandardArgs)
if(
  CUDAToolkit_FOUND
  AND UNIX
  AND (CMAKE_C_COMPILER_LOADED OR CMAKE_CXX_COMPILER_LOADED)
  AND NOT TARGET Threads::Threads
)
  find_package(Threads QUIET)
endif()

# check_language leaves our first offer in a normal variable, which would hide the compiler that this call has chosen.
if(
  NOT CMAKE_CUDA_COMPILER_LOADED
  AND NOT _CudaPathfinder_USERS_COMPILER
  AND "${CMAKE_CUDA_COMPILER}" STREQUAL "${_CudaPathfinder_START_COMPILER}"
)
  unset(CMAKE_CUDA_COMPILER)
endif()
