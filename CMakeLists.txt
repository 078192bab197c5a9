cmake_minimum_required(VERSION 3.24...4.1)
include(cmake/version.cmake)
project(
  CudaPathfinder
  VERSION ${_cuda_pathfinder_version}
  DESCRIPTION "Finds NVIDIA's libraries for CMake, matching what is loaded at run time"
  LANGUAGES NONE
)

# Inside another project nothing is built or installed; find_package(CudaPathfinder) is only made to work.
if(NOT PROJECT_IS_TOP_LEVEL)
  include(cmake/cmake_package/subproject.cmake)
  return()
endif()

enable_language(CXX)
get_property(multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(NOT CMAKE_BUILD_TYPE AND NOT multi_config)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)

option(CudaPathfinder_STRICT "Make compiler warnings errors, as CI does" OFF)
add_subdirectory(helper)
if(CudaPathfinder_STRICT)
  target_compile_options(
    cuda_pathfinder_core
    PUBLIC -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror
  )
  # Users compile the loader, so only here do its own sources meet these warnings.
  add_library(loader_warnings OBJECT helper/loader/everything.cpp)
  target_include_directories(loader_warnings PRIVATE helper/loader/include)
  target_link_libraries(loader_warnings PRIVATE cuda_pathfinder_core)
endif()
include(packaging/install.cmake)

# Without a version, since Catch2 3 does not answer to a request for 2.13.
find_package(Catch2 QUIET)
if(Catch2_VERSION VERSION_LESS 2.13)
  set(Catch2_FOUND OFF)
endif()
option(BUILD_TESTING "Build the tests, which need Catch2 2.13 or 3" ${Catch2_FOUND})
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
