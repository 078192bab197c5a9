# CMAKE_TOOLCHAIN_FILE in the environment of `cuda-pathfinder run`. It reaches a CMake whose command line we do not see,
# and reads the toolchain file that the environment had before.
if(NOT DEFINED _CudaPathfinder_TOOLCHAIN_FILE)
  set(_CudaPathfinder_TOOLCHAIN_FILE "$ENV{CUDA_PATHFINDER_WAS_CMAKE_TOOLCHAIN_FILE}")
  if(_CudaPathfinder_TOOLCHAIN_FILE)
    # CMake looks for a relative path in these two directories.
    get_filename_component(
      _cuda_pathfinder_file
      "${_CudaPathfinder_TOOLCHAIN_FILE}"
      ABSOLUTE
      BASE_DIR "${CMAKE_BINARY_DIR}"
    )
    if(NOT EXISTS "${_cuda_pathfinder_file}")
      get_filename_component(
        _cuda_pathfinder_file
        "${_CudaPathfinder_TOOLCHAIN_FILE}"
        ABSOLUTE
        BASE_DIR "${CMAKE_SOURCE_DIR}"
      )
    endif()
    set(_CudaPathfinder_TOOLCHAIN_FILE "${_cuda_pathfinder_file}")
  endif()
  set(_CudaPathfinder_TOOLCHAIN_FILE "${_CudaPathfinder_TOOLCHAIN_FILE}" CACHE INTERNAL "The user's toolchain file")
endif()
if(_CudaPathfinder_TOOLCHAIN_FILE)
  list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES _CudaPathfinder_TOOLCHAIN_FILE)
  include("${_CudaPathfinder_TOOLCHAIN_FILE}")
endif()

# CMake's own small projects, for trials and downloads, get no drop-in.
get_property(_cuda_pathfinder_is_trial GLOBAL PROPERTY IN_TRY_COMPILE)
if(
  EXISTS "$ENV{CUDA_PATHFINDER_CMAKE_SCRIPT}"
  AND NOT _cuda_pathfinder_is_trial
  AND NOT CMAKE_SOURCE_DIR MATCHES "/CMakeFiles/|-subbuild$"
  AND NOT CMAKE_VERSION VERSION_LESS 3.24
  AND NOT "$CACHE{_CudaPathfinder_SCRIPT}" STREQUAL "$ENV{CUDA_PATHFINDER_CMAKE_SCRIPT}"
)
  set(
    _CudaPathfinder_SCRIPT
    "$ENV{CUDA_PATHFINDER_CMAKE_SCRIPT}"
    CACHE INTERNAL
    "The last script of cuda-pathfinder run"
  )
  include("${_CudaPathfinder_SCRIPT}")
  # This configure is past the hooks already.
  include("${CMAKE_CURRENT_LIST_DIR}/add_drop_in.cmake")
endif()
