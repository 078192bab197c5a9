include_guard(GLOBAL)
include("${CMAKE_CURRENT_LIST_DIR}/engine.cmake")
include(FindPackageHandleStandardArgs)

cmake_policy(PUSH)
cmake_policy(VERSION 3.24...4.1)

# The body of a find-module: finds one component, and names it as `package`'s users expect.
function(_cuda_pathfinder_find_module package component)
  if(NOT CudaPathfinder_${component}_ROOT)
    set(CudaPathfinder_${component}_ROOT "${${package}_ROOT}")
  endif()
  if(NOT CudaPathfinder_${component}_ROOT)
    file(TO_CMAKE_PATH "$ENV{${package}_ROOT}" CudaPathfinder_${component}_ROOT)
  endif()
  _cuda_pathfinder_require_version(${package})
  _cuda_pathfinder_search(${component})
  cmake_language(EVAL CODE "${answer}")
  _cuda_pathfinder_accept()
  _cuda_pathfinder_targets()
  _cuda_pathfinder_say("${${package}_FIND_QUIETLY}" "${_cuda_pathfinder_status}")

  foreach(
    name
    VERSION
    FOUND_VIA
    LIBRARY
    INCLUDE_DIR
    INCLUDE_DIRS
  )
    set(${package}_${name} "${CudaPathfinder_${component}_${name}}")
    set(${package}_${name} "${${package}_${name}}" PARENT_SCOPE)
  endforeach()
  set(reason "")
  if(NOT _cuda_pathfinder_error STREQUAL "")
    string(REPLACE ";" "," reason "${_cuda_pathfinder_error}")
  endif()
  find_package_handle_standard_args(
    ${package}
    REQUIRED_VARS ${package}_INCLUDE_DIR ${package}_LIBRARY
    VERSION_VAR ${package}_VERSION
    HANDLE_VERSION_RANGE
    REASON_FAILURE_MESSAGE "${reason}"
  )
  set(${package}_FOUND ${${package}_FOUND} PARENT_SCOPE)
  if(${package}_FOUND)
    # The target and not the file, so that users of the variable are pinned too.
    set(${package}_LIBRARIES CudaPathfinder::${component} PARENT_SCOPE)
    if(TARGET CudaPathfinder::${component})
      _cuda_pathfinder_target(${package}::${component} ${component})
    endif()
  endif()
endfunction()

cmake_policy(POP)
