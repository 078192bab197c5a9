# -DCMAKE_PROJECT_TOP_LEVEL_INCLUDES=<this file> makes an unmodified project's find_package(CUDAToolkit) use
# CudaPathfinder.
#
# CMake looks in the redirects directory before any find-module, whatever CMAKE_MODULE_PATH holds, and the one
# dependency provider that a project may have stays free.
file(
  WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/cudatoolkit-config.cmake"
  "include([==[${CMAKE_CURRENT_LIST_DIR}/cuda_toolkit.cmake]==])\n_cuda_pathfinder_cuda_toolkit()\n"
)
# The version is only known after the search, which checks it.
file(
  WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/cudatoolkit-config-version.cmake"
  "set(PACKAGE_VERSION_COMPATIBLE TRUE)\nset(PACKAGE_VERSION_EXACT TRUE)\n"
)
