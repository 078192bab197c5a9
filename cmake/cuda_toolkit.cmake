# What find_package(CUDAToolkit) does under the drop-in.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/engine.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# Defines FindCUDAToolkit's targets, and sets its variables in the caller's scope. Large projects call this from many
# directories, so a call with the same inputs as an earlier, successful one does not search again.
function(_cuda_pathfinder_cuda_toolkit)
  string(
    JOIN "|"
    inputs
    "${CUDAToolkit_ROOT}"
    "${CUDAToolkit_FIND_VERSION_COMPLETE}"
    "${CUDAToolkit_FIND_VERSION_EXACT}"
    "${CudaPathfinder_REQUIRE_CUDA}"
    "${CudaPathfinder_SOURCES}"
  )
  string(MD5 key "${inputs}")
  get_property(is_known GLOBAL PROPERTY _cuda_pathfinder_toolkit_${key}_FOUND)
  if(NOT is_known)
    _cuda_pathfinder_search(FROM drop-in PACKAGE CUDAToolkit)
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

cmake_policy(POP)
