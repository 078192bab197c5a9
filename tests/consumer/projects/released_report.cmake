# Included by the projects of cases/released, to leave what they were given in the build directory.
file(REMOVE_RECURSE "${CMAKE_BINARY_DIR}/variables" "${CMAKE_BINARY_DIR}/targets")

# Writes each public variable of our packages to a file of its name in `variables`.
function(report_variables)
  get_cmake_property(names VARIABLES)
  list(FILTER names INCLUDE REGEX "^(CudaPathfinder|CUDAToolkit|CUPTI|NVRTC|CudaProfiler)_")
  foreach(name IN LISTS names)
    file(WRITE "${CMAKE_BINARY_DIR}/variables/${name}" "${${name}}")
  endforeach()
endfunction()

# Writes a file in `targets` for each of these targets that exists. It holds the target's own file, where it has one.
function(report_targets)
  foreach(target IN LISTS ARGN)
    if(NOT TARGET ${target})
      continue()
    endif()
    string(MAKE_C_IDENTIFIER "${target}" name)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "INTERFACE_LIBRARY")
      file(WRITE "${CMAKE_BINARY_DIR}/targets/${name}" "")
    else()
      file(GENERATE OUTPUT "${CMAKE_BINARY_DIR}/targets/${name}" CONTENT "$<TARGET_FILE:${target}>")
    endif()
  endforeach()
endfunction()
