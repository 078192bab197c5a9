# The install rules, and CPack's tarball and .deb. An installed copy can be moved.
include(CMakePackageConfigHelpers)

# Not lib64 or a multiarch directory: the package serves builds for every platform.
set(package_dir lib/cmake/CudaPathfinder)
set(data_dir share/cuda-pathfinder)

set(module_dir [["${CMAKE_CURRENT_LIST_DIR}"]])
configure_file(CudaPathfinderConfig.cmake.in package/CudaPathfinderConfig.cmake @ONLY)
write_basic_package_version_file(
  package/CudaPathfinderConfigVersion.cmake
  COMPATIBILITY AnyNewerVersion
  ARCH_INDEPENDENT
)
file(
  CONFIGURE
  OUTPUT package/installed.cmake
  CONTENT
    [[
# Where the rest of this installed copy lies.
set_property(GLOBAL PROPERTY _cuda_pathfinder_helper "${CMAKE_CURRENT_LIST_DIR}/../../../bin/cuda-pathfinder@CMAKE_EXECUTABLE_SUFFIX@")
set_property(GLOBAL PROPERTY _cuda_pathfinder_sources "${CMAKE_CURRENT_LIST_DIR}/../../../@data_dir@/helper")
]]
  @ONLY
)

install(TARGETS cuda-pathfinder RUNTIME DESTINATION bin)
install(
  DIRECTORY "${PROJECT_BINARY_DIR}/package/" cmake/
  DESTINATION ${package_dir}
  REGEX "/(subproject|bootstrap|helper_cache)\\.cmake$" EXCLUDE
)
# The build commands of version 1.0 name these, until CMake runs again.
install(FILES cmake/build_check/find_line.cmake DESTINATION ${package_dir})
install(FILES cmake/python_module/preload.py DESTINATION ${package_dir}/wheel)
# The run-time loader is compiled by its user's compiler, for its user's platform.
install(
  DIRECTORY helper
  DESTINATION ${data_dir}
  REGEX
    "/(select|guard|compiler|pin|fetch|drop_in|python_module|build_check|cmake_package|diagnose|run|cli|CMakeLists\\.txt|child_process\\..pp)$"
    EXCLUDE
)
install(FILES LICENSE DESTINATION ${data_dir})

# A wheel also has files where CMake looks by itself. From PATH it reaches the parent of `bin`, but `Scripts` itself.
if(SKBUILD)
  set(destination "${SKBUILD_DATA_DIR}/share/cmake/CudaPathfinder")
  set(way_to_prefix ../../..)
  if(WIN32)
    set(destination "${SKBUILD_SCRIPTS_DIR}")
    set(way_to_prefix ..)
  endif()
  configure_file(packaging/python/forward.cmake.in forward.cmake @ONLY)
  foreach(name IN ITEMS CudaPathfinderConfig.cmake CudaPathfinderDropIn.cmake)
    install(FILES "${PROJECT_BINARY_DIR}/forward.cmake" DESTINATION "${destination}" RENAME ${name})
  endforeach()
  install(FILES "${PROJECT_BINARY_DIR}/package/CudaPathfinderConfigVersion.cmake" DESTINATION "${destination}")
endif()

set(CPACK_PACKAGE_NAME cuda-pathfinder-cmake)
set(CPACK_PACKAGE_CONTACT "The CudaPathfinder maintainers")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_GENERATOR TGZ)
find_program(CudaPathfinder_SHLIBDEPS dpkg-shlibdeps)
if(CudaPathfinder_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "cmake (>= 3.24)")
include(CPack)
