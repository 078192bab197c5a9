# find_package(NVRTC [<version>]) gives NVRTC::nvrtc, and NVRTC_FOUND, _VERSION, _FOUND_VIA, _LIBRARY, _LIBRARIES,
# _INCLUDE_DIR and _INCLUDE_DIRS. It takes CudaPathfinder's inputs, and NVRTC_ROOT.
include("${CMAKE_CURRENT_LIST_DIR}/cmake_package/find_module.cmake")
_cuda_pathfinder_find_module(NVRTC nvrtc)
