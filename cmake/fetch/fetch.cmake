# The settings of fetching, and its lock file.

# Sets `out_fetch` to whether fetching is on. The build may run CMake again in another environment than the user's, so
# the two environment variables are remembered until they get another value.
function(_cuda_pathfinder_fetch_is_on out_fetch)
  if(NOT "$ENV{CudaPathfinder_FETCH}" STREQUAL "")
    set(
      _CudaPathfinder_FETCH
      "$ENV{CudaPathfinder_FETCH}"
      CACHE INTERNAL
      "The last CudaPathfinder_FETCH in the environment"
    )
  endif()
  set(fetch "${CudaPathfinder_FETCH}")
  if(fetch STREQUAL "")
    set(fetch "${_CudaPathfinder_FETCH}")
  endif()
  string(STRIP "${fetch}" fetch)
  if(fetch AND NOT "$ENV{CUDA_PATHFINDER_CACHE_DIR}" STREQUAL "")
    # A relative path would lead elsewhere from the next working directory, so it is left to the helper.
    set(directory "$ENV{CUDA_PATHFINDER_CACHE_DIR}")
    if(NOT IS_ABSOLUTE "${directory}")
      set(directory "")
    endif()
    set(_CudaPathfinder_CACHE_DIR "${directory}" CACHE INTERNAL "The last CUDA_PATHFINDER_CACHE_DIR")
  endif()
  set(${out_fetch} "${fetch}" PARENT_SCOPE)
endfunction()

# The helper's answer calls this. `draft` has what has been fetched so far, and is empty if the lock file exists or
# nothing has. It becomes the lock file only when configure ends, since a later call may need more.
function(_cuda_pathfinder_use_lock_file lock_file draft)
  if(EXISTS "${lock_file}" OR draft)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${lock_file}")
  endif()
  if(draft)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_lock_file_to_write "${lock_file}")
  endif()
endfunction()

function(_cuda_pathfinder_finish_lock_file)
  get_property(lock_file GLOBAL PROPERTY _cuda_pathfinder_lock_file_to_write)
  if(lock_file)
    set_property(GLOBAL PROPERTY _cuda_pathfinder_lock_file_to_write "")
    _cuda_pathfinder_search(FROM write-lock-file COMPONENT "${lock_file}")
  endif()
endfunction()
