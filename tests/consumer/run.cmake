# cmake -DPREFIX=<installed copy> -DDIST=<directory for a release> -DCASES=<file> -DCASE=<name> -P run.cmake
# Runs one case. Its directory is kept where it fails.
cmake_minimum_required(VERSION 3.24)
include("${CMAKE_CURRENT_LIST_DIR}/../packages/cache.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../packages/machine_toolkit.cmake")

# A machine that lacks the toolkit runs this script again, where the fetched one takes that place.
if(NOT machine_has_toolkit AND NOT IS_RERUN AND EXISTS "${package_cache}/toolkit13_0.pins")
  set(with_toolkit bash "${CMAKE_CURRENT_LIST_DIR}/../packages/with_toolkit.sh" "${package_cache}/toolkit13_0")
  execute_process(COMMAND ${with_toolkit} RESULT_VARIABLE refused ERROR_QUIET)
  if(NOT refused)
    execute_process(
      COMMAND
        ${with_toolkit} "${CMAKE_COMMAND}" "-DPREFIX=${PREFIX}" "-DDIST=${DIST}" "-DCASES=${CASES}" "-DCASE=${CASE}"
        -DIS_RERUN=ON -P "${CMAKE_CURRENT_LIST_FILE}"
      COMMAND_ERROR_IS_FATAL ANY
    )
    return()
  endif()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/harness.cmake")
include("${CASES}")
cmake_language(CALL test_${CASE})
file(REMOVE_RECURSE "${work}")
