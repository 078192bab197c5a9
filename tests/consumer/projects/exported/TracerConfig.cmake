include(CMakeFindDependencyMacro)
find_dependency(CudaPathfinder COMPONENTS cupti)
include("${CMAKE_CURRENT_LIST_DIR}/TracerTargets.cmake")
