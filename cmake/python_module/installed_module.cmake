# Part of the install script of a project that calls cuda_pathfinder_wheel_install.
include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/../pin/run_path_of_file.cmake")

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# Removes from an installed module's run path what LDFLAGS or the compiler has put there, and then checks the file.
# `file_variable` names its path, and `run_path` has the entries that are meant to be there.
function(_cuda_pathfinder_clean_module file_variable run_path helper)
  file(REAL_PATH "$ENV{DESTDIR}${${file_variable}}" file)
  _cuda_pathfinder_read_run_path("${file}" present)
  set(kept "")
  foreach(directory IN LISTS present)
    if(directory IN_LIST run_path OR directory MATCHES "^\\$(ORIGIN|{ORIGIN})")
      list(APPEND kept "${directory}")
    endif()
  endforeach()
  if(NOT kept STREQUAL "${present}")
    list(JOIN kept ":" new_run_path)
    file(
      RPATH_SET
      FILE
      "${file}"
      NEW_RPATH
      "${new_run_path}"
    )
  endif()

  execute_process(
    COMMAND "${helper}" wheel verify "${file}" ${kept}
    RESULT_VARIABLE failed
    ERROR_VARIABLE errors
    ENCODING UTF8
  )
  if(failed)
    file(REMOVE "${file}")
    string(REPLACE "\n" "\n  " errors "${errors}")
    message(FATAL_ERROR "CudaPathfinder: This module cannot be shipped.\n  ${errors}")
  endif()
endfunction()

cmake_policy(POP)
