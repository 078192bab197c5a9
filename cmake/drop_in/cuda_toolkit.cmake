# What find_package(CUDAToolkit) does under the drop-in.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/../engine.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# Defines FindCUDAToolkit's targets, and sets its variables in the caller's scope. Large projects call this from many
# directories, so a call with the same inputs as an earlier, successful one does not search again.
function(_cuda_pathfinder_cuda_toolkit)
  string(
    JOIN "|"
    inputs
    "${CUDAToolkit_ROOT}"
    "${CUDATOOLKIT_ROOT}"
    "${CUDAToolkit_FIND_VERSION_COMPLETE}"
    "${CUDAToolkit_FIND_VERSION_EXACT}"
    "${CudaPathfinder_REQUIRE_CUDA}"
    "${CudaPathfinder_SOURCES}"
    "${CMAKE_CUDA_COMPILER_TOOLKIT_VERSION}"
  )
  string(MD5 key "${inputs}")
  get_property(is_known GLOBAL PROPERTY _cuda_pathfinder_toolkit_${key}_FOUND)
  if(NOT is_known)
    set(compiler_before "$CACHE{CMAKE_CUDA_COMPILER}")
    _cuda_pathfinder_search(FROM drop-in PACKAGE CUDAToolkit)
    if(NOT compiler_before STREQUAL "$CACHE{CMAKE_CUDA_COMPILER}")
      unset(CMAKE_CUDA_COMPILER PARENT_SCOPE) # check_language's, which would hide the new one
    endif()
    set(CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES "${CMAKE_PLATFORM_IMPLICIT_LINK_DIRECTORIES}" PARENT_SCOPE)
  endif()

  foreach(
    suffix
    IN
    ITEMS
      FOUND
      NOT_FOUND_MESSAGE
      VERSION
      VERSION_MAJOR
      VERSION_MINOR
      VERSION_PATCH
      INCLUDE_DIRS
      LIBRARY_DIR
      LIBRARY_ROOT
      TARGET_DIR
      BIN_DIR
      NVCC_EXECUTABLE
  )
    if(NOT is_known)
      set_property(GLOBAL PROPERTY _cuda_pathfinder_toolkit_${key}_${suffix} "${CUDAToolkit_${suffix}}")
    endif()
    get_property(value GLOBAL PROPERTY _cuda_pathfinder_toolkit_${key}_${suffix})
    if(NOT "${value}" STREQUAL "")
      set(CUDAToolkit_${suffix} "${value}" PARENT_SCOPE)
    endif()
  endforeach()
endfunction()

# FindCUDAToolkit has a function of this name, which some projects call for a library that their CMake does not know.
function(_CUDAToolkit_find_and_add_import_lib name)
  cmake_parse_arguments(
    PARSE_ARGV 1
    arg
    ""
    ""
    "ALT;DEPS;EXTRA_INCLUDE_DIRS;EXTRA_PATH_SUFFIXES;EXTRA_HINTS;ONLY_SEARCH_FOR"
  )
  if(TARGET CUDA::${name} OR NOT TARGET CUDA::toolkit)
    return()
  endif()
  if(NOT arg_ONLY_SEARCH_FOR)
    set(arg_ONLY_SEARCH_FOR ${name} ${arg_ALT})
  endif()
  get_property(directories GLOBAL PROPERTY _cuda_pathfinder_link_directories)
  find_library(
    CUDA_${name}_LIBRARY
    NAMES ${arg_ONLY_SEARCH_FOR}
    PATHS ${directories} "${CUDAToolkit_LIBRARY_DIR}" ${arg_EXTRA_HINTS}
    PATH_SUFFIXES ${arg_EXTRA_PATH_SUFFIXES}
    NO_DEFAULT_PATH
  )
  if(NOT CUDA_${name}_LIBRARY)
    return()
  endif()
  add_library(CUDA::${name} UNKNOWN IMPORTED GLOBAL)
  set_property(TARGET CUDA::${name} PROPERTY IMPORTED_LOCATION "${CUDA_${name}_LIBRARY}")
  target_include_directories(CUDA::${name} INTERFACE ${arg_EXTRA_INCLUDE_DIRS})
  foreach(dependency IN ITEMS toolkit ${arg_DEPS})
    if(TARGET CUDA::${dependency})
      target_link_libraries(CUDA::${name} INTERFACE CUDA::${dependency})
    endif()
  endforeach()
endfunction()

cmake_policy(POP)
