# find_package(CudaProfiler [<version>]) gives CudaProfiler::profiler, which is cuda_profiler_api.h and cudart, and
# CudaProfiler_FOUND, _VERSION, _FOUND_VIA, _LIBRARY, _LIBRARIES, _INCLUDE_DIR and _INCLUDE_DIRS. It takes
# CudaPathfinder's inputs, and CudaProfiler_ROOT.
include("${CMAKE_CURRENT_LIST_DIR}/cmake_package/find_module.cmake")
_cuda_pathfinder_find_module(CudaProfiler profiler)
