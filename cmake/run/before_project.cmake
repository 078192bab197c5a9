# CMAKE_PROJECT_INCLUDE_BEFORE of a build directory that `cuda-pathfinder run` has configured. The project has set its own
# top-level includes by now, so this adds the drop-in to them.
foreach(_cuda_pathfinder_file IN LISTS _CudaPathfinder_INCLUDE_BEFORE)
  include("${_cuda_pathfinder_file}")
endforeach()
list(REMOVE_ITEM CMAKE_PROJECT_TOP_LEVEL_INCLUDES "${CMAKE_CURRENT_LIST_DIR}/start.cmake")
list(APPEND CMAKE_PROJECT_TOP_LEVEL_INCLUDES "${CMAKE_CURRENT_LIST_DIR}/start.cmake")
