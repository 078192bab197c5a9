# Under FetchContent, CPM or add_subdirectory: sends find_package(CudaPathfinder) to this source tree.
include(CMakePackageConfigHelpers)

# FetchContent and CPM may write a config file of their own, which includes the "extra" one.
set(redirect "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/cudapathfinder")
set(module_dir "[==[${PROJECT_SOURCE_DIR}/cmake]==]")
configure_file(CudaPathfinderConfig.cmake.in "${PROJECT_BINARY_DIR}/extra.cmake" @ONLY)
file(COPY_FILE "${PROJECT_BINARY_DIR}/extra.cmake" "${redirect}-extra.cmake")
file(WRITE "${redirect}-config.cmake" [[include("${CMAKE_CURRENT_LIST_DIR}/cudapathfinder-extra.cmake")]])
write_basic_package_version_file("${PROJECT_BINARY_DIR}/version.cmake" COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
file(COPY_FILE "${PROJECT_BINARY_DIR}/version.cmake" "${redirect}-config-version.cmake")

set(CudaPathfinder_MODULE_DIR "${PROJECT_SOURCE_DIR}/cmake" CACHE INTERNAL "FindCUPTI.cmake and the other find-modules")
