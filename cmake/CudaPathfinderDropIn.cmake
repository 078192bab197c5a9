# -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=<this file> gives an unmodified project the CUDA that CudaPathfinder selects: in
# find_package(CUDAToolkit), in the CUDA language, and in its own searches.
#
# CMake looks in the redirects directory before any find-module, whatever CMAKE_MODULE_PATH holds, and the one
# dependency provider that a project may have stays free.
file(
  WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/cudatoolkit-config.cmake"
  "include([==[${CMAKE_CURRENT_LIST_DIR}/cuda_toolkit_config.cmake]==])\n"
)
# The version is only known after the search, which checks it.
file(
  WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/cudatoolkit-config-version.cmake"
  "set(PACKAGE_VERSION_COMPATIBLE TRUE)\nset(PACKAGE_VERSION_EXACT TRUE)\n"
)

include("${CMAKE_CURRENT_LIST_DIR}/cuda_toolkit.cmake")
set_property(GLOBAL PROPERTY _cuda_pathfinder_has_drop_in TRUE)
# A build directory that had a compiler before we first saw it keeps that one.
if(CMAKE_CUDA_COMPILER AND NOT DEFINED _CudaPathfinder_USERS_COMPILER)
  set(_CudaPathfinder_USERS_COMPILER "${CMAKE_CUDA_COMPILER}" CACHE INTERNAL "The CUDA compiler that the user chose")
endif()
_cuda_pathfinder_search(FROM drop-in-start PACKAGE _cuda_pathfinder_start IGNORE_ERRORS)
