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
