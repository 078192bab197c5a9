# The drop-in, in a build directory that `cuda-pathfinder run` has configured.
get_property(_cuda_pathfinder_has_drop_in GLOBAL PROPERTY _cuda_pathfinder_has_drop_in)
if(NOT _cuda_pathfinder_has_drop_in)
  set_property(GLOBAL PROPERTY _cuda_pathfinder_is_below_run TRUE)
  include("${CMAKE_CURRENT_LIST_DIR}/../CudaPathfinderDropIn.cmake")
endif()
