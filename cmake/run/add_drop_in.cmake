# Adds the drop-in to the top-level includes when CMake reads them. Until then, a toolchain file may still set them.
include_guard(GLOBAL)

function(_cuda_pathfinder_add_drop_in variable access value)
  if(access MATCHES "READ" AND NOT value MATCHES "/run/start\\.cmake")
    list(APPEND value "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/start.cmake")
    set(${variable} "${value}" PARENT_SCOPE)
  endif()
endfunction()

variable_watch(CMAKE_PROJECT_TOP_LEVEL_INCLUDES _cuda_pathfinder_add_drop_in)
