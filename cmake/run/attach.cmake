# Makes a build directory one that has the drop-in. `cuda-pathfinder run` has CMake read this before the project, as
# helper/run/cmake_below.hpp describes. It works through the cache, so later configures need no `run`.

# Stores an option of `run`, as -D would.
function(_cuda_pathfinder_store name value)
  if(name STREQUAL "CMAKE_PREFIX_PATH")
    list(APPEND value $CACHE{CMAKE_PREFIX_PATH})
    list(REMOVE_DUPLICATES value)
  endif()
  if(name MATCHES "^_")
    set(${name} "${value}" CACHE INTERNAL "Set by cuda-pathfinder run")
  else()
    set(${name} "${value}" CACHE STRING "Set by cuda-pathfinder run" FORCE)
  endif()
endfunction()

# Projects and their users set CMAKE_PROJECT_TOP_LEVEL_INCLUDES for their own ends, and seldom the other variable.
function(_cuda_pathfinder_attach)
  set(hook "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/before_project.cmake")
  set(text "")
  if(EXISTS "${CMAKE_SOURCE_DIR}/CMakeLists.txt")
    file(READ "${CMAKE_SOURCE_DIR}/CMakeLists.txt" text)
  endif()
  if(text MATCHES "CMAKE_PROJECT_INCLUDE_BEFORE")
    set(includes $CACHE{CMAKE_PROJECT_TOP_LEVEL_INCLUDES} "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/start.cmake")
    list(REMOVE_DUPLICATES includes)
    _cuda_pathfinder_store(CMAKE_PROJECT_TOP_LEVEL_INCLUDES "${includes}")
  elseif(NOT "$CACHE{CMAKE_PROJECT_INCLUDE_BEFORE}" STREQUAL hook)
    if(NOT "$CACHE{CMAKE_PROJECT_INCLUDE_BEFORE}" MATCHES "/run/before_project\\.cmake$")
      _cuda_pathfinder_store(_CudaPathfinder_INCLUDE_BEFORE "$CACHE{CMAKE_PROJECT_INCLUDE_BEFORE}")
    endif()
    _cuda_pathfinder_store(CMAKE_PROJECT_INCLUDE_BEFORE "${hook}")
  endif()
endfunction()

if(CMAKE_VERSION VERSION_LESS 3.24)
  message(FATAL_ERROR "CudaPathfinder needs CMake 3.24 or later; this is ${CMAKE_VERSION}.\n  Fix: pip install cmake")
endif()
_cuda_pathfinder_attach()
