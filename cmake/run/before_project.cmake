# CMAKE_PROJECT_INCLUDE_BEFORE of a build directory that `cuda-pathfinder run` has configured.
foreach(_cuda_pathfinder_file IN LISTS _CudaPathfinder_INCLUDE_BEFORE)
  include("${_cuda_pathfinder_file}")
endforeach()
include("${CMAKE_CURRENT_LIST_DIR}/add_drop_in.cmake")
