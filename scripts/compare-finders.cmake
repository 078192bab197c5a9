# cmake -DPREFIX=<installed copy> -P scripts/compare-finders.cmake
#
# Prints the table of docs/comparison.md: the tests' fourteen situations, for this CMake's FindCUDAToolkit, the
# newest one's, and us. It needs the tests' packages and a toolkit in /usr/local/cuda.
cmake_minimum_required(VERSION 3.24)
set(CASE compare-finders)
get_filename_component(PREFIX "${PREFIX}" ABSOLUTE)
include("${CMAKE_CURRENT_LIST_DIR}/../tests/consumer/harness.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/../tests/consumer/situations.cmake")

need(tools)
run("${tools}/bin/cmake" --version)
string(REGEX MATCH "[0-9]+\\.[0-9]+" newest "${output}")
set(
  table
  "| Situation | FindCUDAToolkit ${CMAKE_MAJOR_VERSION}.${CMAKE_MINOR_VERSION} | ${newest} | CudaPathfinder |\n|---|---|---|---|"
)
set(number 0)
foreach(title IN LISTS situation_titles)
  math(EXPR number "${number} + 1")
  string(APPEND table "\n| ${title} |")
  foreach(
    column
    IN
    ITEMS "${CMAKE_COMMAND};CUDAToolkit" "${tools}/bin/cmake;CUDAToolkit" "${CMAKE_COMMAND};CudaPathfinder"
  )
    list(POP_FRONT column cmake finder)
    try_situation(${number} ${finder})
    string(APPEND table " ${verdict} |")
  endforeach()
endforeach()
file(REMOVE_RECURSE "${work}")
execute_process(COMMAND "${CMAKE_COMMAND}" -E echo "${table}")
