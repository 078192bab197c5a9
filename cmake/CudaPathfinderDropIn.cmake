# -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=<this file> gives an unmodified project the CUDA that CudaPathfinder selects: in
# find_package(CUDAToolkit), in the CUDA language, and in its own searches.
#
# CMake looks in the redirects directory before any find-module, whatever CMAKE_MODULE_PATH holds, and the one
# dependency provider that a project may have stays free.
include("${CMAKE_CURRENT_LIST_DIR}/drop_in/cuda_toolkit.cmake")
_cuda_pathfinder_call_text(_cuda_pathfinder_code include "${CMAKE_CURRENT_LIST_DIR}/drop_in/cuda_toolkit_config.cmake")
file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/cudatoolkit-config.cmake" "${_cuda_pathfinder_code}")
# The version is only known after the search, which checks it.
file(
  WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/cudatoolkit-config-version.cmake"
  "set(PACKAGE_VERSION_COMPATIBLE TRUE)\nset(PACKAGE_VERSION_EXACT TRUE)\n"
)

set_property(GLOBAL PROPERTY _cuda_pathfinder_has_drop_in TRUE)
_cuda_pathfinder_search(FROM drop-in-start PACKAGE _cuda_pathfinder_start IGNORE_ERRORS)
