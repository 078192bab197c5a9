# cmake -DPREFIX=<installed copy> -P scripts/compare-finders.cmake
#
# Prints the comparison in docs/evidence.md: the tests' fourteen situations, for this CMake's FindCUDAToolkit, the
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
foreach(name IN LISTS situation_names)
  set(cmake "${CMAKE_COMMAND}")
  try_situation(${name} CUDAToolkit)
  string(APPEND table "\n| ${title} | ${verdict} |")

  set(cmake "${tools}/bin/cmake")
  try_situation(${name} CUDAToolkit)
  string(APPEND table " ${verdict} |")

  set(cmake "${CMAKE_COMMAND}")
  try_situation(${name} CudaPathfinder)
  string(APPEND table " ${verdict} |")
endforeach()
file(REMOVE_RECURSE "${work}")
execute_process(COMMAND "${CMAKE_COMMAND}" -E echo "${table}")
