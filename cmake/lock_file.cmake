# Writes the lock file of CudaPathfinder_FETCH.
include_guard(GLOBAL)

# The helper's answer calls this. `draft` has what has been fetched so far, and is empty if the lock file exists or
# nothing has. It becomes the lock file only when configure ends, since a later call may need more.
function(_cuda_pathfinder_use_lock_file lock_file draft)
  get_property(role GLOBAL PROPERTY CMAKE_ROLE)
  set_property(GLOBAL PROPERTY _cuda_pathfinder_lock_file "${lock_file}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_lock_file_draft "${draft}")
  if(NOT role STREQUAL "PROJECT")
    _cuda_pathfinder_finish_lock_file()
  elseif(EXISTS "${lock_file}" OR NOT draft STREQUAL "")
    _cuda_pathfinder_watch("${lock_file}")
  endif()
endfunction()

# Writes the lock file, if that is due. No reader sees half of it.
function(_cuda_pathfinder_finish_lock_file)
  get_property(lock_file GLOBAL PROPERTY _cuda_pathfinder_lock_file)
  get_property(draft GLOBAL PROPERTY _cuda_pathfinder_lock_file_draft)
  if("${draft}" STREQUAL "")
    return()
  endif()
  _cuda_pathfinder_helper(helper)
  execute_process(COMMAND "${helper}" write-lock-file "${lock_file}" "${draft}" ERROR_VARIABLE error ENCODING UTF8)
  if(error)
    message(FATAL_ERROR "  ${error}")
  endif()
  message(STATUS "CudaPathfinder: Wrote the lock file ${lock_file}")
endfunction()
