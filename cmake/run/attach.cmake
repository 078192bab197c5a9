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

# Projects and their users set CMAKE_PROJECT_TOP_LEVEL_INCLUDES for their own ends. They seldom set the hook of each
# project(), and hardly ever that of their project's name, so both lead to the drop-in.
function(_cuda_pathfinder_attach)
  set(text "")
  if(EXISTS "${CMAKE_SOURCE_DIR}/CMakeLists.txt")
    file(READ "${CMAKE_SOURCE_DIR}/CMakeLists.txt" text)
  endif()
  set(has_hook FALSE)
  if("\n${text}" MATCHES "\n[ \t]*(project|PROJECT|Project)[ \t]*\\([ \t\r\n]*\"?([A-Za-z0-9_.+-]+)[\" \t\r\n)]")
    set(variable CMAKE_PROJECT_${CMAKE_MATCH_2}_INCLUDE_BEFORE)
    if("$CACHE{${variable}}" MATCHES "^$|/run/add_drop_in\\.cmake$")
      set(
        ${variable}
        "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/add_drop_in.cmake"
        CACHE INTERNAL
        "Set by cuda-pathfinder run"
      )
      set(has_hook TRUE)
    endif()
  endif()
  # An entry of ours would keep the project from making its own.
  if(text MATCHES "CMAKE_PROJECT_INCLUDE_BEFORE")
    if(NOT has_hook)
      set(includes "$CACHE{CMAKE_PROJECT_TOP_LEVEL_INCLUDES}")
      list(FILTER includes EXCLUDE REGEX "/run/start\\.cmake$")
      list(APPEND includes "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/start.cmake")
      _cuda_pathfinder_store(CMAKE_PROJECT_TOP_LEVEL_INCLUDES "${includes}")
    endif()
    return()
  endif()
  if(NOT "$CACHE{CMAKE_PROJECT_INCLUDE_BEFORE}" MATCHES "/run/before_project\\.cmake$")
    _cuda_pathfinder_store(_CudaPathfinder_INCLUDE_BEFORE "$CACHE{CMAKE_PROJECT_INCLUDE_BEFORE}")
  endif()
  _cuda_pathfinder_store(CMAKE_PROJECT_INCLUDE_BEFORE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/before_project.cmake")
endfunction()

if(CMAKE_VERSION VERSION_LESS 3.24)
  message(
    STATUS
    "CudaPathfinder: The drop-in needs CMake 3.24, so build this directory under `cuda-pathfinder run` too."
  )
else()
  _cuda_pathfinder_attach()
endif()
