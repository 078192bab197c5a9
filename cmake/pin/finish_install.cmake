# Part of the install script under CudaPathfinder_RPATH=BUILD or NONE, and of a wheel's. helper/pin/unpinning.hpp and
# helper/python_module/plain_install.hpp say what for.
include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

function(_cuda_pathfinder_finish_install helper settings_file)
  set_property(GLOBAL PROPERTY _cuda_pathfinder_finish_command "${helper}" finish-install "${settings_file}")
  set_property(GLOBAL PROPERTY _cuda_pathfinder_list_of_files "${settings_file}.installed")
  _cuda_pathfinder_finish_new_files()
  # Without policy CMP0082, the subdirectories are installed after this. The script sets this variable when it ends.
  variable_watch(CMAKE_INSTALL_MANIFEST_CONTENT _cuda_pathfinder_finish_new_files)
endfunction()

function(_cuda_pathfinder_finish_new_files)
  get_property(finished GLOBAL PROPERTY _cuda_pathfinder_finished_files)
  if("${finished}" STREQUAL "${CMAKE_INSTALL_MANIFEST_FILES}")
    return()
  endif()
  set_property(GLOBAL PROPERTY _cuda_pathfinder_finished_files "${CMAKE_INSTALL_MANIFEST_FILES}")
  get_property(command GLOBAL PROPERTY _cuda_pathfinder_finish_command)
  get_property(list GLOBAL PROPERTY _cuda_pathfinder_list_of_files)
  string(RANDOM suffix)
  file(
    WRITE "${list}${suffix}"
    "PREFIX=${CMAKE_INSTALL_PREFIX}\nCOMPONENT=${CMAKE_INSTALL_COMPONENT}\nFILES=${CMAKE_INSTALL_MANIFEST_FILES}\n"
  )
  execute_process(COMMAND ${command} "${list}${suffix}" RESULT_VARIABLE failed ERROR_VARIABLE errors ENCODING UTF8)
  file(REMOVE "${list}${suffix}")
  if(failed)
    message(FATAL_ERROR "CudaPathfinder could not finish the installed files (${failed}).\n  ${errors}")
  endif()
endfunction()

cmake_policy(POP)
